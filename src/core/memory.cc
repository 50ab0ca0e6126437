#include "core/memory.h"

#include <algorithm>
#include <cstdlib>

#include "core/limits.h"

namespace scanpad {
namespace {

constexpr size_t kCacheLine = 64;
constexpr size_t kVectorBytes = 16;
// A buffer of this size or more starts on a cache line. Smaller ones are many, so they are only
// vector-aligned.
constexpr size_t kMinCacheAlignedBytes = 4096;
// Buffer::Allocate fails unless this much stays free, for the containers that hold messages and dims.
constexpr size_t kHeadroom = size_t{256} << 10;
// MemoryLimit::ChargeStructure does not count until its total passes this, so that a small maxBytes limits
// only the tensors.
constexpr uint64_t kMaxUnchargedStructureBytes = uint64_t{1} << 20;

struct Ledger {
  uint64_t max_bytes = UINT64_MAX;
  int64_t spent = 0;
  // The total of MemoryLimit::ChargeStructure, and the total up to which the heap has been probed for room.
  uint64_t structure = 0;
  uint64_t structure_probed = 0;
};
Ledger ledger;

void* TryMalloc(uint64_t bytes) {
  return bytes < SIZE_MAX ? std::malloc(static_cast<size_t>(bytes)) : nullptr;
}

bool CanAllocate(uint64_t bytes) {
  // Volatile, or the compiler removes the pair of calls and assumes success.
  void* volatile probe = TryMalloc(bytes);
  const bool found = probe != nullptr;
  std::free(probe);
  return found;
}

// Whether kHeadroom is still free. It asks malloc only after enough has been allocated to make a difference.
bool LeavesHeadroom(uint64_t allocated) {
  constexpr uint64_t kOverhead = 128;
  static uint64_t unprobed = 0;
  unprobed += allocated + kOverhead;
  if (unprobed < kHeadroom / 8) return true;
  if (!CanAllocate(kHeadroom)) return false;
  unprobed = 0;
  return true;
}

Status HeapIsFull(uint64_t bytes) {
  return OutOfMemory(
      "the WebAssembly memory has no room for {} more bytes; dispose of models and resident "
      "tensors that are no longer needed",
      bytes);
}

}  // namespace

Buffer::Buffer(const Buffer& other) : header_(other.header_), data_(other.data_) {
  if (header_ != nullptr) ++header_->references;
}

Buffer::~Buffer() {
  if (header_ == nullptr || --header_->references > 0) return;
  ledger.spent -= static_cast<int64_t>(header_->charged_bytes);
  std::free(header_);
}

Status Buffer::Allocate(uint64_t bytes, Buffer& out) {
  SCANPAD_TRY(MemoryLimit::Check(bytes));
  Buffer buffer;
  SCANPAD_TRY(AllocateScratch(bytes, buffer));
  buffer.header_->charged_bytes = static_cast<size_t>(bytes);
  ledger.spent += static_cast<int64_t>(bytes);
  out = std::move(buffer);
  return {};
}

Status Buffer::AllocateScratch(uint64_t bytes, Buffer& out) {
  static_assert(sizeof(Header) % alignof(std::max_align_t) == 0);
  const size_t alignment = bytes >= kMinCacheAlignedBytes ? kCacheLine : kVectorBytes;
  void* const memory = bytes <= kMaxTensorBytes
                           ? TryMalloc(sizeof(Header) + alignment - alignof(std::max_align_t) + bytes)
                           : nullptr;
  if (memory == nullptr || !LeavesHeadroom(bytes)) {
    std::free(memory);
    return HeapIsFull(bytes);
  }
  Buffer buffer;
  buffer.header_ = new (memory) Header{1, 0};
  auto* const after_header = static_cast<uint8_t*>(memory) + sizeof(Header);
  buffer.data_ = after_header + (0 - reinterpret_cast<uintptr_t>(after_header)) % alignment;
  out = std::move(buffer);
  return {};
}

Buffer Buffer::Borrow(uint8_t* data) {
  Buffer buffer;
  buffer.data_ = data;
  return buffer;
}

MemoryLimit::MemoryLimit(uint64_t max_bytes, uint64_t spent) {
  ledger = {.max_bytes = max_bytes, .spent = static_cast<int64_t>(spent)};
}

void MemoryLimit::Lift() { ledger = {}; }

uint64_t MemoryLimit::Spent() { return std::max<int64_t>(ledger.spent, 0); }

Status MemoryLimit::Check(uint64_t bytes) {
  const uint64_t spent = Spent();
  if (bytes <= ledger.max_bytes && spent <= ledger.max_bytes - bytes) return {};
  return OutOfMemory("{} bytes are needed beside {} in use, which is more than maxBytes ({})", bytes, spent,
                     ledger.max_bytes);
}

Status MemoryLimit::Charge(uint64_t bytes) {
  SCANPAD_TRY(Check(bytes));
  ledger.spent += static_cast<int64_t>(bytes);
  return {};
}

Status MemoryLimit::ChargeStructure(uint64_t bytes) {
  ledger.structure += bytes;
  if (ledger.structure > kMaxUnchargedStructureBytes) SCANPAD_TRY(Charge(bytes));
  if (ledger.structure <= ledger.structure_probed) return {};
  ledger.structure_probed = ledger.structure + ledger.structure / 4 + kHeadroom / 4;
  return CanAllocate(ledger.structure_probed + kHeadroom) ? Status() : HeapIsFull(ledger.structure_probed);
}

}  // namespace scanpad
