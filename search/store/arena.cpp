#include "search/store/arena.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace optempo {
namespace {

constexpr std::size_t kFirstBlock = std::size_t{8} << 10U;
constexpr std::size_t kHugePage = std::size_t{2} << 20U;

}  // namespace

void Arena::Release::operator()(std::byte* memory) const { std::free(memory); }

void Arena::next_block(std::size_t bytes) {
  while (used_blocks_ < blocks_.size() && blocks_[used_blocks_].size < bytes) ++used_blocks_;
  if (used_blocks_ == blocks_.size()) {
    // Small searches touch little memory; large ones get huge pages, which spare page faults.
    const std::size_t wanted = std::max(bytes, std::clamp(reserved_, kFirstBlock, kHugePage));
    const std::size_t alignment = wanted >= kHugePage ? kHugePage : alignof(std::max_align_t);
    const std::size_t size = (wanted + alignment - 1) / alignment * alignment;
    Block block{{static_cast<std::byte*>(std::aligned_alloc(alignment, size)), {}}, size};
    if (!block.memory) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (alignment == kHugePage) madvise(block.memory.get(), size, MADV_HUGEPAGE);
#endif
    blocks_.push_back(std::move(block));
    reserved_ += size;
  }
  free_ = blocks_[used_blocks_].memory.get();
  left_ = blocks_[used_blocks_++].size;
}

}  // namespace optempo
