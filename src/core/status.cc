#include "core/status.h"

namespace scanpad {

Status::Status(Code code, const char* pattern, std::initializer_list<FormatArg> args)
    : failure_(new Failure{code, {}}) {
  AppendFormatted(failure_->message, pattern, args);
}

Status Status::In(const std::string& where) const {
  return ok() ? Status() : Status(code(), "{}: {}", {where, message()});
}

Status Status::BlamingModel() const {
  return ok() ? Status()
              : Status(code() == Code::kInvalidArgument ? Code::kInvalidModel : code(), "{}", {message()});
}

void Status::Free() { delete failure_; }

}  // namespace scanpad
