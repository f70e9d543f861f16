#pragma once

// One binary holds a version of the function for each instruction set, and the loader picks. The
// sanitizers' runtimes are not ready that early.
#if defined(__x86_64__) && !defined(OPTEMPO_SANITIZED)
#define OPTEMPO_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define OPTEMPO_VECTORISED
#endif
