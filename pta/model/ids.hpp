#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace optempo {

enum class ObjectId : std::uint32_t {};
enum class CellId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};
enum class ProcessId : std::uint32_t {};
enum class ClockId : std::uint32_t {};
enum class ChannelId : std::uint32_t {};
/// Locations and edges are numbered within their process.
enum class LocationId : std::uint32_t {};
enum class EdgeId : std::uint32_t {};

template <class Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

template <class Id>
constexpr Id id_at(std::size_t index) {
  return static_cast<Id>(index);
}

/// A vector that only one kind of id can index.
template <class Id, class T>
class IdVector : public std::vector<T> {
  using Base = std::vector<T>;

 public:
  using Base::Base;

  decltype(auto) operator[](Id id) { return Base::operator[](index_of(id)); }
  decltype(auto) operator[](Id id) const { return Base::operator[](index_of(id)); }

  Id add(T item) {
    this->push_back(std::move(item));
    return id_at<Id>(this->size() - 1);
  }

  /// Every id in order, for a range-based loop.
  auto ids() const {
    struct Cursor {
      std::size_t at;
      Id operator*() const { return id_at<Id>(at); }
      void operator++() { ++at; }
      bool operator!=(const Cursor& other) const { return at != other.at; }
    };
    struct Ids {
      std::size_t count;
      Cursor begin() const { return {0}; }
      Cursor end() const { return {count}; }
    };
    return Ids{this->size()};
  }
};

}  // namespace optempo
