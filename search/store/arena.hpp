#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace optempo {

/// Hands out memory that is given back all at once, and then reused.
class Arena {
 public:
  /// `bytes` must be a multiple of 8.
  std::byte* allocate(std::size_t bytes) {
    if (bytes > left_) next_block(bytes);
    left_ -= bytes;
    return std::exchange(free_, free_ + bytes);
  }
  void reset() {
    used_blocks_ = 0;
    left_ = 0;
  }
  std::size_t reserved_bytes() const { return reserved_; }

 private:
  struct Release {
    void operator()(std::byte* memory) const;
  };
  struct Block {
    std::unique_ptr<std::byte, Release> memory;
    std::size_t size;
  };

  void next_block(std::size_t bytes);

  std::vector<Block> blocks_;
  std::size_t used_blocks_ = 0;
  std::byte* free_ = nullptr;
  std::size_t left_ = 0;
  std::size_t reserved_ = 0;
};

}  // namespace optempo
