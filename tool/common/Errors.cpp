#include "common/Errors.h"

namespace cllint::tool {

llvm::Error failure(const llvm::Twine &Cause) { return llvm::createStringError(Cause); }

std::string suggestion(llvm::StringRef Given, llvm::ArrayRef<llvm::StringRef> Names) {
  const auto Distance = [&](llvm::StringRef Each) { return Each.edit_distance_insensitive(Given); };
  const llvm::StringRef Nearest = std::ranges::min(Names, {}, Distance);
  return Distance(Nearest) <= 4 ? "did you mean '" + Nearest.str() + "'?" : "";
}

} // namespace cllint::tool
