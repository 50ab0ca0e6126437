// The stated limits. docs/limits.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scanpad {

inline constexpr size_t kMaxRank = 32;
// The largest integer that JavaScript holds exactly. Only an empty tensor can have such a dim.
inline constexpr int64_t kMaxDim = (int64_t{1} << 53) - 1;
// Keeps every offset into a tensor within the 32 bits of a wasm size_t.
inline constexpr uint64_t kMaxTensorBytes = (uint64_t{1} << 32) - 1;
// Protobuf's own limit on a message.
inline constexpr uint64_t kMaxFileBytes = uint64_t{1} << 31;
// A dim with a longer name is reported as unknown, since a name is repeated wherever the dim goes.
inline constexpr size_t kMaxSymbolBytes = 256;
// How deep subgraphs and function calls may nest.
inline constexpr int kMaxNesting = 32;
inline constexpr uint64_t kDefaultMaxBytes = uint64_t{1} << 31;
// The newest opset that scanpad accepts. A later one may change what an operator means.
inline constexpr int64_t kMaxOpset = 28;

}  // namespace scanpad
