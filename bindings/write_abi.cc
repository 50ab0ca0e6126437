// A program that prints js/wasm/generated/abi.ts: the C++'s limits, enums, offsets and types.
#include <cstddef>
#include <cstdio>
#include <initializer_list>
#include <utility>

#include "abi.h"
#include "core/wider_types.h"
#include "host/host.h"
#include "image/direct.h"
#include "image/maps/axis.h"
#include "pad/small.h"
#include "rewrite/rewrite.h"

namespace scanpad {
namespace {

struct Member {
  template <class Value>
  Member(const char* member_name, Value member_value)
      : name(member_name), value(static_cast<int64_t>(member_value)) {}

  const char* name;
  int64_t value;
};

// Prints `members` as separate constants, which a bundler inlines.
void WriteConstants(const char* comment, std::initializer_list<Member> members) {
  std::printf("\n// %s\n", comment);
  for (const auto& [name, value] : members) std::printf("export const %s = %lld;\n", name, value);
}

template <class Enum>
void WriteNames(const char* name, Enum last, Enum first = {}) {
  std::printf("\nexport const %s = [", name);
  for (int value = static_cast<int>(first); value <= static_cast<int>(last); ++value)
    std::printf("\"%s\", ", NameOf(static_cast<Enum>(value)));
  std::printf("] as const;\n");
}

const char* KindOf(DType type) {
  using enum DType;
  if (type == kBool || type == kString) return NameOf(type);
  if (type == kComplex64 || type == kComplex128) return "complex";
  if (Has(types::kSignedInts | SetOf(kInt4, kInt2), type)) return "int";
  return Has(types::kInts | SetOf(kUint4, kUint2), type) ? "uint" : "float";
}

void WriteTypes() {
  std::printf("\n// Name, bits and kind, in the order of their codes, from 1\nexport const TYPE_ROWS = [\n");
  for (int code = 1; code < kTypeCount; ++code) {
    const DType type = TypeOfCode(code);
    std::printf("  [\"%s\", %zu, \"%s\"],\n", NameOf(type), BitsOf(type), KindOf(type));
  }
  std::printf("] as const;\n");
}

void WriteTypeSets() {
  WriteConstants("A TypeSet", {{"COMPUTABLE_TYPES", types::kComputable}});
  std::printf("\n// By code, the TypeSet that a type may be widened to\nexport const WIDER_TYPES = [");
  for (int code = 0; code < kTypeCount; ++code) {
    const DType type = TypeOfCode(code);
    std::printf("%u, ", SetOf(type) | (Has(types::kComputable, type) ? WiderTypes(type) : 0));
  }
  std::printf("] as const;\n");
}

void WriteTargets() {
  std::printf("\nexport const TARGETS = [");
  for (const rewrite::Target& target : rewrite::kTargets) std::printf("\"%s\", ", target.name);
  std::printf("] as const;\n");
}

void WriteAll() {
  WriteConstants("Limits", {{"MAX_RANK", kMaxRank},
                            {"MAX_TENSOR_BYTES", kMaxTensorBytes},
                            {"MAX_FILE_BYTES", kMaxFileBytes},
                            {"DEFAULT_MAX_BYTES", kDefaultMaxBytes},
                            {"WINDOW_BYTES", kWindowBytes},
                            {"SMALL_PAD_BYTES", SmallPad::kMaxBytes},
                            {"SMALL_PAD_SLOTS", kSmallPadSlots}});
  WriteConstants("Indices into the mailbox", {{"MAILBOX_TYPE", offsetof(Mailbox, type) / sizeof(double)},
                                              {"MAILBOX_ARRAY", offsetof(Mailbox, array) / sizeof(double)},
                                              {"MAILBOX_OFFSET", offsetof(Mailbox, offset) / sizeof(double)},
                                              {"MAILBOX_RANK", offsetof(Mailbox, rank) / sizeof(double)},
                                              {"MAILBOX_DIMS", offsetof(Mailbox, dims) / sizeof(double)},
                                              {"MAILBOX_LIST", offsetof(Mailbox, list) / sizeof(double)},
                                              {"MAILBOX_LENGTH", sizeof(Mailbox) / sizeof(double)}});
  WriteConstants("Destination::Holds", {{"HOLDS_ANYTHING", Destination::Holds::kAnything},
                                        {"HOLDS_ZEROS", Destination::Holds::kZeros},
                                        {"HOLDS_RESULT", Destination::Holds::kResult}});
  WriteConstants("ScanFlag", {{"EXCLUSIVE", kExclusive},
                              {"REVERSE", kReverse},
                              {"SEQUENTIAL", kSequential},
                              {"INCLUDE_INITIAL", kIncludeInitial},
                              {"SKIP_NAN", kSkipNan}});
  WriteConstants("SmallScanScratch", {{"SMALL_SCAN_TILE", offsetof(SmallScanScratch, tile)},
                                      {"SMALL_SCAN_INITIAL", offsetof(SmallScanScratch, initial)},
                                      {"MAX_SMALL_SCAN_ROW_BYTES", SmallScanScratch::kMaxRowBytes}});
  WriteConstants("rewrite::Task", {{"TASK_REWRITE", rewrite::Task::kRewrite},
                                   {"TASK_FIND_PROBLEMS", rewrite::Task::kFindProblems},
                                   {"TASK_FIND_EXTERNAL_DATA", rewrite::Task::kFindExternalData}});
  WriteNames("FEATURES", rewrite::kLastNameableFeature);
  WriteTargets();
  WriteNames("CODES", Code::kOutOfMemory);
  WriteNames("MAP_FILTERS", MapFilter::kNearest);
  WriteNames("PAD_MODES", PadMode::kSymmetric);
  WriteNames("FILTERS", ResizeFilter::kOpenCvNearest);
  WriteNames("FORMATS", ColourFormat::kGray, ColourFormat::kRgb);
  WriteConstants("ColourFormat: without a format, and that of FORMATS[0]",
                 {{"FORMAT_UNCHANGED", ColourFormat::kUnchanged}, {"FIRST_FORMAT", ColourFormat::kRgb}});
  WriteTypes();
  WriteTypeSets();
}

}  // namespace
}  // namespace scanpad

int main() { scanpad::WriteAll(); }
