// The borders of reflect, edge and wrap, as Slices and Gathers of the data.
#pragma once

#include "host/host.h"
#include "rewrite/lower/builder.h"

namespace scanpad::rewrite {

struct BorderSpec {
  PadMode mode;
  size_t axis;
  // The length of the axis. It may be unknown, but is not 0.
  int64_t length;
  int64_t width;
  // Whether the border comes after the data.
  bool after;
  // Whether an axis of unknown length may be empty in a valid run. The border is then empty too.
  bool may_be_empty;
};

// Adds the steps that make one border, and sets `border` to their result.
Status CopyBorder(Host& host, int64_t opset, Ref data, const BorderSpec& spec, Builder& builder, Ref& border);

}  // namespace scanpad::rewrite
