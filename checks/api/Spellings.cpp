#include "api/Spellings.h"

#include "api/Bindings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::api {

const Function *functionNamedIn(llvm::StringRef Name) {
  constexpr llvm::StringRef Suffixes[] = {"Ptr", "Fn", "Func", "Proc", "PFN", "KHR", "EXT", "ARM"};
  for (size_t At = 0; (At = Name.find("cl", At)) != llvm::StringRef::npos; At += 2) {
    // A prefix is a word and an underscore, or a letter or two as in `pclFinish`.
    if (At + 2 >= Name.size() || !llvm::isUpper(Name[At + 2]) || (At > 2 && Name[At - 1] != '_'))
      continue;
    // A few of the API's own names hold an underscore.
    for (size_t End = At; End < Name.size();) {
      End = Name.find('_', End + 1);
      const llvm::StringRef Rest = Name.slice(At, End);
      if (const Function *Found = findFunction(Rest))
        return Found;
      for (const llvm::StringRef Suffix : Suffixes)
        if (const Function *Found =
                Rest.ends_with(Suffix) ? findFunction(Rest.drop_back(Suffix.size())) : nullptr)
          return Found;
    }
  }
  return nullptr;
}

const Function *functionRenamedAs(llvm::StringRef Name) {
  for (size_t At = 0; At < Name.size(); ++At)
    if (llvm::isUpper(Name[At]) || At == 0)
      if (const Function *Found = findFunction(std::string("cl") + llvm::toUpper(Name[At]) +
                                               Name.drop_front(At + 1).str()))
        return Found;
  return nullptr;
}

bool isExtension(llvm::StringRef Name) {
  constexpr llvm::StringRef Vendors[] = {"KHR",   "EXT",    "AMD", "APPLE", "ARM", "IMG",
                                         "INTEL", "LOADER", "NV",  "POCL",  "QCOM"};
  return Name.size() > 2 && Name.starts_with("cl") && llvm::isUpper(Name[2]) &&
         llvm::any_of(Vendors, [&](llvm::StringRef Tag) { return Name.ends_with(Tag); });
}

bool isBindingsMethod(llvm::StringRef Name) {
  return Name == "setArg" || (Name.starts_with("enqueue") && findBinding("CommandQueue", Name));
}

bool looksLikeCall(llvm::StringRef Name) {
  return isExtension(Name) || functionNamedIn(Name) || isBindingsMethod(Name);
}

} // namespace cllint::api
