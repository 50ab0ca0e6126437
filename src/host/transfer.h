// Copies between wasm memory and the host's arrays, in any combination.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/shared.h"
#include "core/tensor.h"
#include "host/host.h"

namespace scanpad {

// CopyStrided between any two ByteRefs.
SCANPAD_SHARED void Transfer(Host& host, ByteRef to, ByteRef from, size_t bytes, Loop inner = {},
                             Loop outer = {});

// Gives `tensor`, which has its type and dims, the elements at `place`. Fetch borrows them if they are
// in wasm memory and need no unpacking. FetchCopy always copies.
SCANPAD_SHARED Status Fetch(Host& host, ByteRef place, Tensor& tensor);
Status FetchCopy(Host& host, ByteRef place, Tensor& tensor);

// Packs 4-bit and 2-bit elements into bytes, as the host holds them. Other types are left as they are.
Status PackForHost(Tensor& tensor);

// OpenFor finds room for a tensor that has been through PackForHost, and Deliver copies it there. They are
// separate so that a caller with several results can open all before it writes any.
Status OpenFor(Host& host, size_t index, const Tensor& packed, Destination& out);
void Deliver(Host& host, const Tensor& packed, const Destination& destination);

// PackForHost, OpenFor and Deliver, for a call with one result.
SCANPAD_SHARED Status DeliverSole(Host& host, Tensor& tensor);

}  // namespace scanpad
