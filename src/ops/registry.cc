#include "ops/registry.h"

#include "ops/families.h"

namespace scanpad {
namespace {

constexpr std::array kFamilies = {ScanOps,      PadOps,  ViewOps,        StridedOps, GatherOps,
                                  GeneratorOps, CastOps, ElementwiseOps, ReduceOps,  ControlOps};

}  // namespace

std::vector<const Op*> AllOps() {
  std::vector<const Op*> ops;
  for (const auto family : kFamilies) {
    for (const Op& op : family()) ops.push_back(&op);
  }
  return ops;
}

const Op* FindOp(std::string_view name) {
  for (const auto family : kFamilies) {
    for (const Op& op : family()) {
      if (name.starts_with(op.name[0]) && name == op.name) return &op;
    }
  }
  return nullptr;
}

const Version* VersionAt(const Op& op, int64_t opset) {
  const Version* newest = nullptr;
  for (const Version& version : op.versions) {
    if (std::cmp_less_equal(version.since, opset)) newest = &version;
  }
  return newest;
}

}  // namespace scanpad
