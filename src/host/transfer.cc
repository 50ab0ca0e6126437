#include "host/transfer.h"

#include <utility>

#include "kernels/packing.h"

namespace scanpad {
namespace {

size_t HostBytes(const Tensor& tensor) {
  return static_cast<size_t>(PackedBytes(tensor.count(), BitsOf(tensor.type)));
}

}  // namespace

void Transfer(Host& host, ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) {
  if (to.in_wasm() && from.in_wasm()) return CopyStrided(to.pointer(), from.pointer(), bytes, inner, outer);
  if (bytes > 0 && inner.count > 0 && outer.count > 0) host.CopyNested(to, from, bytes, inner, outer);
}

Status Fetch(Host& host, ByteRef place, Tensor& tensor) {
  if (!place.in_wasm() || Has(types::kPacked, tensor.type)) return FetchCopy(host, place, tensor);
  tensor.buffer = Buffer::Borrow(place.pointer());
  return {};
}

Status FetchCopy(Host& host, ByteRef place, Tensor& tensor) {
  SCANPAD_TRY(tensor.Allocate());
  Transfer(host, ByteRef::At(tensor.data()), place, HostBytes(tensor));
  if (Has(types::kPacked, tensor.type)) UnpackInPlace(tensor.data(), tensor.count(), BitsOf(tensor.type));
  return {};
}

Status PackForHost(Tensor& tensor) {
  if (!Has(types::kPacked, tensor.type)) return {};
  Buffer packed;
  SCANPAD_TRY(Buffer::Allocate(HostBytes(tensor), packed));
  Pack(tensor.data(), packed.data(), tensor.count(), BitsOf(tensor.type));
  tensor.buffer = std::move(packed);
  return {};
}

Status OpenFor(Host& host, size_t index, const Tensor& packed, Destination& out) {
  return host.Open(index, packed.type, packed.dims, packed.data(), out);
}

void Deliver(Host& host, const Tensor& packed, const Destination& destination) {
  if (destination.holds == Destination::Holds::kResult) return;
  Transfer(host, destination.place, ByteRef::At(packed.data()), HostBytes(packed));
}

Status DeliverSole(Host& host, Tensor& tensor) {
  Destination destination;
  SCANPAD_TRY(PackForHost(tensor));
  SCANPAD_TRY(OpenFor(host, 0, tensor, destination));
  Deliver(host, tensor, destination);
  return {};
}

}  // namespace scanpad
