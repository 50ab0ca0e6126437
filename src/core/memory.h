// Allocation that can fail, and the limit on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/shared.h"
#include "core/status.h"

namespace scanpad {

// A reference-counted allocation. Copying a Buffer shares the bytes.
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer& other);
  Buffer(Buffer&& other) noexcept { Swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    Swap(other);
    return *this;
  }
  SCANPAD_SHARED ~Buffer();

  // Uninitialised, and counted against the MemoryLimit in force.
  SCANPAD_SHARED static Status Allocate(uint64_t bytes, Buffer& out);
  // Allocate for scratch of a fixed size, which does not count against the MemoryLimit.
  static Status AllocateScratch(uint64_t bytes, Buffer& out);
  // Refers to bytes that someone else keeps alive.
  static Buffer Borrow(uint8_t* data);

  // Null only for a default-constructed buffer: an empty allocation has an address.
  [[nodiscard]] uint8_t* data() const { return data_; }
  // Whether this is the only reference to an allocation, which may then be overwritten.
  [[nodiscard]] bool unique() const { return header_ != nullptr && header_->references == 1; }

 private:
  struct Header {
    size_t references;
    // How many bytes this allocation counts against the MemoryLimit.
    size_t charged_bytes;
  };

  void Swap(Buffer& other) {
    std::swap(header_, other.header_);
    std::swap(data_, other.data_);
  }

  Header* header_ = nullptr;
  uint8_t* data_ = nullptr;
};

// Enforces `maxBytes` on the allocations made during its lifetime. Limits do not nest.
class MemoryLimit {
 public:
  // `spent` is the number of bytes that an earlier step of the same job still holds.
  explicit MemoryLimit(uint64_t max_bytes, uint64_t spent = 0);
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit() { Lift(); }

  // Removes the current limit, for when an exception from the host has skipped the destructor.
  static void Lift();
  static uint64_t Spent();
  // Fails if `bytes` more would pass the limit. It counts nothing.
  static Status Check(uint64_t bytes);
  // Counts bytes that are allocated by other means than Buffer::Allocate.
  static Status Charge(uint64_t bytes);
  // Counts bytes that standard containers are about to take. They cannot report a failure, so this
  // also makes sure that the heap can hold them.
  static Status ChargeStructure(uint64_t bytes);
};

}  // namespace scanpad
