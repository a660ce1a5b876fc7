#include "coverage/Unchecked.h"

#include "common/Choices.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace cllint::tool {
namespace {

constexpr size_t MostNamed = 3, MostNotes = 5;

std::string keyOf(const Unchecked &Call) {
  constexpr const char *Keys[] = {
      "",         "undeclared",  "other types", "unknown name", "error",
      "template", "initializer", "dropped",     "not included", "unreadable"};
  return Call.Why == Unchecked::Inactive ? Call.Detail : Keys[Call.Why];
}

/// Missing headers explain a name that is unknown, and may be why a condition is off.
bool mayLackHeader(const Unchecked &Call) {
  return Call.Met && !Call.Met->Missing.empty() &&
         llvm::is_contained({Unchecked::Inactive, Unchecked::Undeclared, Unchecked::UnknownName},
                            Call.Why);
}

std::string remedy(const Unchecked &Call) {
  constexpr const char *SetMacros = "set its macros with -D after --, or under ExtraArgs";
  switch (Call.Why) {
  case Unchecked::Inactive:
    return "change the #define or the flag that keeps it off";
  case Unchecked::Undeclared:
    if (!Call.Behind.Text.empty())
      return SetMacros;
    return mayLackHeader(Call)
               ? describeMissing(Call.Met->Missing)
               : "include the OpenCL header, with a CL_TARGET_OPENCL_VERSION that has it";
  case Unchecked::Mismatched:
    return "describe it under Wrappers in .cl-lint.yaml";
  case Unchecked::UnknownName:
    if (mayLackHeader(Call))
      return describeMissing(Call.Met->Missing);
    [[fallthrough]];
  case Unchecked::Error:
    return "correct the error, or give the build's flags with -p or after --";
  case Unchecked::Template:
    return "lint it together with a file that instantiates it";
  case Unchecked::Initializer:
    return "make the call in a function, or lint a file that constructs the object";
  case Unchecked::Dropped:
    return "set the macros that keep it with -D or -U after --";
  case Unchecked::NotIncluded:
    return "lint the file that includes it, with that #include on";
  default:
    return "move the OpenCL code to a C or C++ file";
  }
}

/// The call whose error costs the most calls, or else the first.
const Unchecked &typical(llvm::ArrayRef<const Unchecked *> Calls) {
  llvm::StringMap<size_t> Costs;
  for (const Unchecked *Each : Calls)
    ++Costs[Each->Behind.Text];
  return *std::ranges::max(Calls, {},
                           [&](const Unchecked *Each) { return Costs[Each->Behind.Text]; });
}

Gap describe(const std::string &Key, llvm::ArrayRef<const Unchecked *> Calls) {
  const Unchecked &Lead = typical(Calls);
  Finding F{Calls.front()->Where, UncheckedCode.str(),
            llvm::formatv("{0} OpenCL {1} not checked: {2}; {3}", Calls.size(),
                          Calls.size() == 1 ? "call is" : "calls are", Lead.reason(Calls.size()),
                          remedy(Lead)),
            Category::Coverage};
  const auto Tell = [&](const Position &At, const std::string &Text) {
    if (At.Line && F.Notes.size() < MostNotes && !std::ranges::count(F.Notes, Text, &Note::Message))
      F.Notes.push_back({At, Text});
  };
  const bool IsError = Lead.Why == Unchecked::UnknownName || Lead.Why == Unchecked::Error;
  Tell(Lead.Behind.Where, IsError                           ? Lead.Behind.Text
                          : Lead.Why == Unchecked::Inactive ? "this is off"
                                                            : "this #include is not reached");
  if (mayLackHeader(Lead))
    for (const Complaint &Each : llvm::ArrayRef(Lead.Met->Missing).take_front(MostNamed))
      Tell(Each.Where,
           "'" + Each.Text + "' was not found" +
               (IsError || Lead.Behind.Text.empty() ? "" : ", and may be what sets them"));
  for (const Unchecked *Each : Calls)
    if (IsError)
      Tell(Each->Behind.Where, Each->Behind.Text);
  return {std::move(F), Key, Calls.size()};
}

} // namespace

std::string Unchecked::reason(size_t Count) const {
  const std::string Subject = Count == 1 ? "it is " : "they are ";
  switch (Why) {
  case Inactive:
    return Subject + "under " + Detail + ", which is off";
  case Undeclared:
    return "'" + Detail + "' is not declared" +
           (Behind.Text.empty()
                ? ""
                : ", since the OpenCL header is included under " + Behind.Text + ", which is off");
  case Mismatched:
    return "'" + Detail + "' is declared with other types than OpenCL gives it";
  case UnknownName:
  case Error:
    return "the code does not compile (" + Behind.Text + ")";
  case Template:
    return Subject + "in a part of a template that nothing instantiates";
  case Initializer:
    return Subject + "in an initializer that no function runs";
  case Dropped:
    return Subject + "left out by a macro, or in a construct that is not analysed";
  case NotIncluded:
    return "no file that was parsed includes this one";
  default:
    return "the file could not be analysed (" + Detail + ")";
  }
}

std::vector<Gap> findGaps(llvm::ArrayRef<Unchecked> Calls) {
  std::map<std::string, std::vector<const Unchecked *>> ByCause;
  for (const Unchecked &Each : Calls)
    if (Each.Why != Unchecked::Failed)
      ByCause[keyOf(Each)].push_back(&Each);
  std::vector<Gap> Found;
  Found.reserve(ByCause.size());
  for (const auto &[Key, Alike] : ByCause)
    Found.push_back(describe(Key, Alike));
  return Found;
}

std::string describeMissing(llvm::ArrayRef<Complaint> Headers) {
  std::string Names;
  for (const auto &[Index, Each] : llvm::enumerate(Headers.take_front(MostNamed)))
    Names += (!Index ? "'" : Index + 1 == Headers.size() ? " and '" : ", '") + Each.Text + "'";
  if (Headers.size() > MostNamed)
    Names += " and " + std::to_string(Headers.size() - MostNamed) + " more";
  return Names +
         (Headers.size() == 1
              ? " was not found; generate or install it, or give its folder with -I after --"
              : " were not found; generate or install them, or give their folders with -I "
                "after --");
}

} // namespace cllint::tool
