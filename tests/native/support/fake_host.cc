#include "support/fake_host.h"

#include <algorithm>
#include <cstring>

#include "core/limits.h"
#include "support/require.h"

namespace scanpad::test {

Workspace& FakeHost::workspace() {
  static Workspace shared;
  return shared;
}

ByteRef FakeHost::Add(Bytes bytes, Home home) {
  Held& held = arrays_.emplace_back();
  held.array.bytes = bytes;
  held.original = std::move(bytes);
  // An empty resident tensor has an address too.
  held.array.bytes.reserve(1);
  held.place = home == Home::kResident ? ByteRef::At(held.array.bytes.data())
                                       : ByteRef{static_cast<uint32_t>(arrays_.size()), 0};
  return held.place;
}

Source FakeHost::Add(const Array& array, Home home) {
  const ByteRef place = Add(array.bytes, home);
  arrays_.back().array.dims = array.dims;
  return {array.type, arrays_.back().array.dims, place};
}

void FakeHost::SetFeed(size_t index, const Array& array, Home home) {
  feeds_.resize(std::max(feeds_.size(), index + 1));
  feeds_[index] = Add(array, home);
}

bool FakeHost::Find(size_t index, Source& feed) {
  if (index >= feeds_.size() || !feeds_[index]) return false;
  feed = feeds_[index].value_or(Source());
  return true;
}

uint8_t* FakeHost::Resolve(ByteRef place, size_t bytes) {
  if (place.in_wasm()) return place.pointer();
  Require(place.array <= arrays_.size(), "a copy names an array that the host has");
  Bytes& array = arrays_[place.array - 1].array.bytes;
  Require(place.offset <= array.size() && bytes <= array.size() - place.offset, "a copy stays in its array");
  return array.data() + place.offset;
}

void FakeHost::Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) {
  Require(!to.in_wasm() || !from.in_wasm(), "the host is asked only for copies that need it");
  for (size_t i = 0; i < loop.count; ++i) {
    uint8_t* const target = Resolve(to + i * loop.to, bytes);
    const uint8_t* const source = Resolve(from + i * loop.from, bytes);
    // An output that is written over the feed that it equals is a copy onto itself.
    if (target != source) std::memcpy(target, source, bytes);
  }
}

Status FakeHost::Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) {
  Require(index == results_.size(), "results are opened once each, in order");
  Require(type != DType::kUnknown && dims.size() <= kMaxRank && AllKnown(dims), "a result has a layout");
  Require(results_untouched(), "no result is written until all are open");
  const uint64_t size = ByteCount(type, dims);
  if (size > kMaxResultBytes) return InvalidArgument("the result has nowhere to go");

  Held* held = nullptr;
  if (overwrites_ && index == 0 && !arrays_.empty() && arrays_[0].original.size() == size) {
    held = &arrays_.front();
    out = {held->place};
  } else if (home_ != Home::kFresh) {
    out = {Add(Bytes(size, kPoison), home_)};
  } else if (finished != nullptr) {
    out = {Add(Bytes(finished, finished + size)), Destination::Holds::kResult};
  } else {
    out = {Add(Bytes(size)), Destination::Holds::kZeros};
  }
  if (held == nullptr) held = &arrays_.back();
  held->is_result = true;
  results_.push_back({type, Dims(dims.begin(), dims.end()), held});
  return {};
}

std::vector<Array> FakeHost::results() const {
  std::vector<Array> arrays;
  arrays.reserve(results_.size());
  for (const Result& result : results_)
    arrays.push_back({result.type, result.dims, result.held->array.bytes});
  return arrays;
}

bool FakeHost::results_untouched() const {
  return std::ranges::all_of(
      arrays_, [](const Held& held) { return !held.is_result || held.array.bytes == held.original; });
}

bool FakeHost::inputs_untouched() const {
  return std::ranges::all_of(
      arrays_, [](const Held& held) { return held.is_result || held.array.bytes == held.original; });
}

}  // namespace scanpad::test
