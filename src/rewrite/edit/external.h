// The small tensors that a model keeps as external data, such as pads and shapes. The caller is told where
// they are, reads them, and passes in their bytes.
#pragma once

#include <string>
#include <vector>

#include "onnx/proto.h"

namespace scanpad::rewrite {

// The file, offset and length of each, as a JSON list of js/onnx/io/external.ts's ExternalRange.
std::string ListSmallExternal(ModelProto& model);

// Puts their bytes into `model`, as if its file held them. `contents` has an entry for each place in that
// list, which is empty if the bytes are not at hand. It must outlive `model`.
void SupplySmallExternal(const std::vector<std::string>& contents, ModelProto& model);

// Whether the file keeps the tensor as external data, even if its bytes have been supplied.
bool IsExternalInFile(const TensorProto& tensor);

}  // namespace scanpad::rewrite
