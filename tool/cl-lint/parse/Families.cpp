#include "parse/Families.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {
namespace {

/// Rough costs of parsing a header with all that it includes.
constexpr size_t PlainHeader = 1, StandardHeader = 10, Bindings = 100;
constexpr size_t DeepestOpening = 32;
/// What a file costs beyond its own text, as so many bytes of that.
constexpr size_t HeaderBytes = 64 << 10;

/// A header, after the steps for those that it opens with itself.
struct Step {
  std::string Header;
  size_t Inner;
  auto operator<=>(const Step &) const = default;
};

struct Opening {
  size_t File;
  std::vector<Step> Steps = {};
  /// The cost of all steps up to each.
  std::vector<size_t> Costs = {};
};

class OpeningHeaders {
public:
  OpeningHeaders(const Project &P, size_t File) : P(P), Found{File} { follow(P.Files[File], 0); }
  Opening take() { return std::move(Found); }

private:
  /// Null for a header from outside.
  const SourceFile *find(const Scan::Include &Named) const {
    return Named.File ? &P.Files[*Named.File] : nullptr;
  }

  void charge(const Scan::Include &Named) {
    const SourceFile *File = find(Named);
    if (File && Charged.insert(File).second) {
      Cost += File->Text.IsBindings ? Bindings : PlainHeader;
      for (const Scan::Include &Each : File->Text.Includes)
        charge(Each);
    } else if (const llvm::StringRef Name = Named.Name; !File && Outside.insert(Name).second) {
      Cost += Name.ends_with(".hpp") ? Bindings : Name.contains('.') ? PlainHeader : StandardHeader;
    }
  }

  /// Stops at a header that cannot be taken ahead.
  void follow(const SourceFile &From, size_t Depth) {
    for (const Scan::Include &Each :
         llvm::ArrayRef(From.Text.Includes).take_front(From.Text.Opening)) {
      const SourceFile *File = find(Each);
      const std::string Header = File            ? '"' + File->Path + '"'
                                 : Each.IsAngled ? '<' + Each.Name + '>'
                                                 : '"' + Each.Name + '"';
      if (!Taken.insert(Header).second)
        continue;
      const size_t Before = Found.Steps.size();
      if (File && !File->Text.IsGuarded)
        return;
      // The whole header is a step even if its own opening is cut short.
      if (File && !File->Text.LeadingMacros && Depth < DeepestOpening)
        follow(*File, Depth + 1);
      charge(Each);
      Found.Steps.push_back({Header, Found.Steps.size() - Before});
      Found.Costs.push_back(Cost);
    }
  }

  const Project &P;
  Opening Found;
  llvm::StringSet<> Taken, Outside;
  llvm::DenseSet<const SourceFile *> Charged;
  size_t Cost = 0;
};

class Grouper {
public:
  Grouper(size_t Largest, const Definitions &Defined, std::vector<Family> &Into)
      : Largest(Largest), Defined(Defined), Families(Into) {}

  /// The openings are sorted, and agree in their first steps. Gives those that found no family.
  std::vector<const Opening *> group(llvm::ArrayRef<Opening> Alike, size_t Shared, size_t Above) {
    const size_t Cost = Shared ? Alike.front().Costs[Shared - 1] : 0;
    std::vector<const Opening *> Left;
    for (llvm::ArrayRef<Opening> Rest = Alike; !Rest.empty();) {
      const Opening &First = Rest.front();
      const llvm::ArrayRef<Opening> Branch = Rest.take_while([&](const Opening &Each) {
        return &Each == &First ||
               (First.Steps.size() > Shared && Each.Steps[Shared] == First.Steps[Shared]);
      });
      Rest = Rest.drop_front(Branch.size());
      if (Branch.size() == 1)
        Left.push_back(&First);
      else
        llvm::append_range(Left,
                           group(Branch, Shared + 1, Branch.size() == Alike.size() ? Above : Cost));
    }
    // A family pays for its headers once; joining a wider one would save less on each member.
    if (Shared && (Left.size() < 2 || (Left.size() - 1) * Cost <= Left.size() * Above))
      return Left;
    add(Left, Shared);
    return {};
  }

private:
  void add(llvm::ArrayRef<const Opening *> Members, size_t Shared) {
    for (size_t Parts = Shared ? llvm::divideCeil(Members.size(), Largest) : Members.size(); Parts;
         --Parts) {
      Family &New = Families.emplace_back();
      New.Defined = Defined;
      const std::vector<Step> &Steps = Members.front()->Steps;
      for (size_t End = Shared; End; End -= 1 + Steps[End - 1].Inner)
        New.Headers.insert(New.Headers.begin(), Steps[End - 1].Header);
      for (const Opening *Each : Members.take_front(Members.size() / Parts))
        New.Members.push_back(Each->File);
      Members = Members.drop_front(New.Members.size());
    }
  }

  const size_t Largest;
  const Definitions &Defined;
  std::vector<Family> &Families;
};

Definitions leadingMacros(const SourceFile &File) {
  Definitions Found;
  for (const Scan::Directive &Each :
       llvm::ArrayRef(File.Text.Directives).take_front(File.Text.LeadingMacros))
    if (Each.Is == Scan::Directive::Define)
      Found[Each.Macro] = Each.Value;
  return Found;
}

} // namespace

std::vector<Family> findFamilies(const Project &P, const std::map<size_t, Job> &Jobs,
                                 size_t Largest) {
  std::map<Definitions::value_type, size_t> Definers;
  for (const size_t File : llvm::make_first_range(Jobs))
    for (const auto &Each : leadingMacros(P.Files[File]))
      ++Definers[Each];
  std::map<std::pair<Job, Definitions>, std::vector<Opening>> ByFlags;
  for (const auto &[File, Planned] : Jobs) {
    // A value that no other file gives is mostly the file's own name, which no header depends on.
    Definitions Leading = leadingMacros(P.Files[File]);
    for (auto &Each : Leading)
      if (Definers[Each] == 1)
        Each.second = OwnValue;
    // The suffix may decide the language.
    Job Common = Planned;
    Common.File = llvm::sys::path::extension(Planned.File);
    ByFlags[{Common, Leading}].push_back(P.Files[File].Kind == FileKind::Header || Jobs.size() == 1
                                             ? Opening{File}
                                             : OpeningHeaders(P, File).take());
  }
  std::vector<Family> Families;
  for (auto &[Common, Alike] : ByFlags) {
    std::ranges::sort(Alike, {},
                      [](const Opening &Each) { return std::tie(Each.Steps, Each.File); });
    Grouper(Largest, Common.second, Families).group(Alike, 0, 0);
  }
  const auto Work = [&](const Family &Of) {
    size_t Bytes = 0;
    for (const size_t File : Of.Members)
      Bytes += P.Files[File].Text.Bytes + HeaderBytes;
    return Bytes;
  };
  std::ranges::sort(Families, std::greater(), Work);
  return Families;
}

} // namespace cllint::tool
