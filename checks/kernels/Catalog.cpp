#include "kernels/Catalog.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace cllint::kernels {
namespace {

namespace path = llvm::sys::path;

/// Past these, a kernel is unknown.
constexpr size_t MostCandidates = 8, MostDecidedMacros = 3, MostSettings = 4;
/// Short names are alike by chance.
constexpr size_t ShortestMisspelled = 6;
/// Stands for a hole among the build options.
constexpr char Gap = '\x01';

} // namespace

void Catalog::prepare() const {
  Project.prepare();
  if (Literals)
    return;
  Literals.emplace();
  for (const ir::Literal &Each : Host.Literals)
    if (const llvm::StringRef Source = Host.Texts[Each.Text]; Source.contains("kernel"))
      forEachProcedure(Source, [&](llvm::StringRef Name) {
        if (std::vector<const ir::Literal *> &Known = (*Literals)[Name];
            !llvm::is_contained(Known, &Each))
          Known.push_back(&Each);
      });
}

/// Keeps the options that change what the source means, and nothing that could do anything else.
void Catalog::addFlags(const Program &In, llvm::StringRef Near, Request &Into) const {
  Into.Folder = path::parent_path(Near);
  Into.HasAllFlags = In.Options.whole().has_value();
  std::string Line = Into.HasAllFlags ? "" : Project.SettingsFor(In.Host).Options + " ";
  for (const Piece &Each : In.Options.Pieces)
    Line += Each.Is == Piece::Characters ? Each.Content : std::string(1, Gap);
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  llvm::SmallVector<const char *, 16> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  for (size_t At = 0; At < Words.size(); ++At) {
    std::string Word = llvm::StringRef(Words[At]).ltrim(Gap).str();
    if (llvm::is_contained({"-D", "-U", "-I"}, Word) && At + 1 < Words.size())
      Word += Words[++At];
    const llvm::StringRef Flag = Word;
    if (const auto [Name, Value] = Flag.split('='); Name.starts_with("-D") && Value.contains(Gap))
      Into.Loose.push_back(Name.substr(2).str());
    if (Flag.contains(Gap) || Flag.size() <= 2)
      continue;
    if (Flag.starts_with("-I"))
      for (const llvm::StringRef From : {llvm::StringRef(In.Host), Near})
        Into.Flags.push_back(path::is_absolute(Flag.substr(2))
                                 ? Word
                                 : ("-I" + path::parent_path(From) + "/" + Flag.substr(2)).str());
    else if (Flag.starts_with("-D") || Flag.starts_with("-U") || Flag.starts_with("-cl-std="))
      Into.Flags.push_back(Word);
  }
  Into.Flags.push_back(("-I" + path::parent_path(In.Host)).str());
  for (const std::string &Macro : Project.sharedSwitches())
    if (Into.HasAllFlags && !llvm::StringRef(Line).contains(Macro))
      Into.Loose.push_back(Macro);
}

/// One assembly for each choice of the files that the source names.
std::vector<Catalog::Assembly> Catalog::assemble(const Program &In) const {
  std::vector<Assembly> All{{{}, {}, In.Host}};
  for (const Piece &Each : In.Source.Pieces) {
    std::vector<std::string> Texts{Each.Content};
    if (Each.Is == Piece::File) {
      Texts = Project.named(Each.Content, In.Host);
      for (std::string &File : Texts)
        File = ("\n#include \"" + llvm::Twine(File) + "\"\n").str();
    }
    const bool Lost =
        Each.Is == Piece::Hole || Texts.empty() || All.size() * Texts.size() > MostCandidates;
    if (Lost)
      Texts = {"\n"};
    for (Assembly &Before : std::exchange(All, {})) {
      Before.Origins.emplace_back(Before.ToParse.Source.size(), Each);
      if (Lost)
        Before.ToParse.Holes.push_back(Before.ToParse.Source.size());
      Before.IsWhole &= !Lost;
      for (const std::string &More : llvm::drop_end(Texts))
        All.emplace_back(Before).ToParse.Source += More;
      All.emplace_back(std::move(Before)).ToParse.Source += Texts.back();
    }
  }
  for (Assembly &Each : All) {
    addFlags(In, In.Host, Each.ToParse);
    // A hole may define any macro.
    Each.ToParse.HasAllFlags &= Each.IsWhole;
  }
  return All;
}

/// The nearest files and literals that seem to define the name.
std::vector<Catalog::Assembly> Catalog::candidates(const Program &In, llvm::StringRef Name) const {
  prepare();
  std::vector<Assembly> Found;
  size_t Best = 0;
  const auto Consider = [&](llvm::StringRef File, size_t Nearness, Piece From, std::string Source) {
    if (Nearness < Best)
      return;
    if (Nearness > std::exchange(Best, Nearness))
      Found.clear();
    Assembly &New = Found.emplace_back(
        Assembly{{std::move(Source), {}}, {{0, std::move(From)}}, File.str(), false});
    addFlags(In, File, New.ToParse);
    New.ToParse.HasAllFlags = false;
  };
  for (const std::string &File : Project.defining(Name))
    Consider(File, Project.nearness(File, In.Host), {}, "#include \"" + File + "\"\n");
  const std::vector<const ir::Literal *> Strings = Literals->lookup(Name);
  for (const ir::Literal *Each : Strings) {
    const std::string &File = Host.Texts[Each->Marks.front().Where.File],
                      &Source = Host.Texts[Each->Text];
    // The sum of several strings says more than one of them.
    if (llvm::any_of(Strings, [&](const ir::Literal *Other) {
          return Other->Text != Each->Text &&
                 llvm::StringRef(Host.Texts[Other->Text]).contains(Source);
        }))
      continue;
    // A string is the program's own, so one from another program's folder is no candidate.
    if (llvm::StringRef(File).starts_with((path::parent_path(In.Host) + "/").str()))
      Consider(File, Project.nearness(File, In.Host), {Piece::Characters, "", Each->Text}, Source);
  }
  return Found;
}

const Unit &Catalog::parse(Request Wanted) const {
  // However a program comes by one whole file, that file parses the same.
  if (const llvm::StringRef Line = llvm::StringRef(Wanted.Source).trim();
      Line.starts_with("#include \"/") && !Line.contains('\n')) {
    Wanted.Source = (Line + "\n").str();
    Wanted.Holes.clear();
    Wanted.Folder.clear();
  }
  const auto FindHeader = [&](llvm::StringRef Spelled, llvm::StringRef From) -> std::string {
    const std::vector<std::string> Found =
        Project.named(Spelled, From.empty() ? Wanted.Folder + "/source" : From.str());
    Spelled = path::remove_leading_dotslash(Spelled);
    llvm::StringRef Folder = Found.size() == 1 ? llvm::StringRef(Found.front()) : "";
    return Folder.consume_back(("/" + Spelled).str()) ? Folder.str() : "";
  };
  const auto [Entry, IsNew] = Units.try_emplace(Wanted);
  if (IsNew)
    Entry->second = Parse(Wanted, *Project.Disk, FindHeader);
  return Entry->second;
}

/// One with a value for a macro under which the kernel is compiled. Nothing relies on that value.
std::optional<Request> Catalog::variantWith(llvm::StringRef Kernel, const Unit &Parsed,
                                            const Request &Variant) const {
  const auto Settings = Parsed.Settings.find(Kernel.str());
  if (Settings == Parsed.Settings.end())
    return std::nullopt;
  for (const std::string &Each : llvm::ArrayRef(Settings->second).take_front(MostSettings)) {
    Request Next = Variant;
    Next.Flags.push_back("-D" + Each);
    Next.Loose.push_back(Each.substr(0, Each.find('=')));
    if (parse(Next).Kernels.contains(Kernel.str()))
      return Next;
  }
  return std::nullopt;
}

Catalog::Verdict Catalog::search(const Assembly &In, const Request &Variant, llvm::StringRef Name,
                                 Lookup &Into) const {
  const Unit &Parsed = parse(Variant);
  if (const auto Varies = Parsed.Varying.find(Name.str()); Varies != Parsed.Varying.end()) {
    if (Varies->second.empty() || Variant.Decided.size() == MostDecidedMacros) {
      if (const auto Common = Parsed.Beginnings.find(Name.str()); Common != Parsed.Beginnings.end())
        return accept(Common->second, In, Into);
      if (const std::optional<Request> Next = variantWith(Name, Parsed, Variant))
        return search(In, *Next, Name, Into);
      Into.Why = "its definition depends on macros whose values are not known";
      return Verdict::Unclear;
    }
    // A variant that lacks the kernel is not one that this program runs with.
    Verdict Both = Verdict::Absent;
    for (const char *Flag : {"-D", "-U"}) {
      Request Next = Variant;
      Next.Decided.push_back(Varies->second);
      Next.Flags.push_back(Flag + Varies->second);
      const Verdict One = search(In, Next, Name, Into);
      if (One == Verdict::Unclear)
        return One;
      Both = std::min(Both, One);
    }
    Into.IsMissing = false;
    return Both;
  }
  if (const auto Error = Parsed.Broken.find(Name.str()); Error != Parsed.Broken.end()) {
    Into.Why = "its heading does not parse: " + Error->second;
    return Verdict::Unclear;
  }
  const auto Found = Parsed.Kernels.find(Name.str());
  if (Found == Parsed.Kernels.end()) {
    Into.IsMissing &= In.IsWhole && Parsed.IsComplete && !Parsed.Kernels.empty();
    if (!Parsed.FirstError.empty())
      Into.Why = "its source does not parse: " + Parsed.FirstError;
    for (const Signature &Other : llvm::make_second_range(Parsed.Kernels))
      Into.Others.push_back(placed(Other, In));
    return Verdict::Absent;
  }
  return accept(Found->second, In, Into);
}

Catalog::Verdict Catalog::accept(const Signature &Parsed, const Assembly &In, Lookup &Into) const {
  if (Into.Found)
    Into.Found->intersect(Parsed);
  else
    Into.Found = placed(Parsed, In);
  return Verdict::Found;
}

Catalog::Verdict Catalog::searchAll(llvm::ArrayRef<Assembly> Among, llvm::StringRef Name,
                                    Lookup &Into) const {
  Verdict All = Among.size() > MostCandidates ? Verdict::Unclear : Verdict::Absent;
  if (All == Verdict::Unclear)
    Into.Why = std::to_string(Among.size()) + " sources have a kernel of that name";
  for (const Assembly &Each : Among) {
    const Verdict One = All == Verdict::Unclear ? All : search(Each, Each.ToParse, Name, Into);
    All = One == Verdict::Unclear ? One : std::min(All, One);
  }
  return All;
}

void Catalog::findMisspelled(const Program &In, llvm::StringRef Name, Lookup &Into) const {
  if (Name.size() < ShortestMisspelled || !Project.defining(Name).empty() ||
      Literals->contains(Name))
    return;
  std::vector<llvm::StringRef> Near = Project.names();
  llvm::append_range(Near, Literals->keys());
  // Names that differ in a digit are of one family, which a macro or the host may well extend.
  const auto Letters = [](llvm::StringRef Of) {
    return llvm::count_if(Of, [](char Each) { return !llvm::isDigit(Each); });
  };
  llvm::erase_if(Near, [&](llvm::StringRef Each) {
    return Each.edit_distance(Name, true, 1) > 1 ||
           Each.size() - Letters(Each) != Name.size() - Letters(Name) ||
           Each.rtrim("0123456789") == Name.rtrim("0123456789");
  });
  llvm::sort(Near);
  for (const llvm::StringRef Each : Near) {
    Lookup Meant, Own;
    const std::vector<Assembly> Sources = candidates(In, Each);
    if (isAskedFor(Each) || searchAll(Sources, Each, Meant) != Verdict::Found ||
        searchAll(Sources, Name, Own) != Verdict::Absent || !Meant.Found)
      continue;
    Into.IsMissing = true;
    Into.Others = {*Meant.Found};
    return;
  }
}

bool Catalog::isAskedFor(llvm::StringRef Name) const {
  const auto Names = [&](ir::Operand Each) {
    return Each.Is == ir::Operand::String && Host.Texts[Each.Index] == Name;
  };
  for (const ir::Function &F : Host.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Code)
        if (llvm::any_of(I.Operands, Names))
          return true;
  return llvm::any_of(Host.Globals, [&](const ir::Global &G) {
    return llvm::any_of(G.Initializers, [&](const auto &Each) { return Names(Each.Value); });
  });
}

const Lookup &Catalog::find(const Program &In, llvm::StringRef Name) const {
  const auto [Entry, IsNew] = Answers.try_emplace({In, Name.str()});
  Lookup &Answer = Entry->second;
  if (!IsNew)
    return Answer;
  Answer.Why = In.IsCompiled ? "its program is made from a binary" : "no source of it was found";
  if (In.IsCompiled)
    return Answer;
  const std::vector<Assembly> Own = assemble(In);
  Answer.IsMissing = !In.Source.isUnknown();
  Verdict Outcome = In.Source.isUnknown() ? Verdict::Absent : searchAll(Own, Name, Answer);
  // If the known part has the name, whatever else goes by it is another kernel.
  if (Outcome == Verdict::Absent &&
      (!Own.front().IsWhole || parse(Own.front().ToParse).LacksHeader) &&
      !llvm::StringRef(Own.front().ToParse.Source).contains(Name)) {
    Outcome = searchAll(candidates(In, Name), Name, Answer);
    Answer.IsByName = true;
  }
  if (Outcome != Verdict::Found)
    Answer.Found.reset();
  Answer.IsMissing &= Outcome == Verdict::Absent;
  if (!Answer.IsMissing)
    Answer.Others.clear();
  if (Outcome == Verdict::Absent && Answer.IsByName && !Answer.IsMissing)
    findMisspelled(In, Name, Answer);
  return Answer;
}

std::optional<SourceError> Catalog::findError(const Program &In) const {
  if (In.IsCompiled || !In.Options.whole() ||
      std::ranges::count(In.Source.Pieces, Piece::Hole, &Piece::Is))
    return std::nullopt;
  const std::vector<Assembly> Own = assemble(In);
  if (Own.size() != 1 || !Own.front().IsWhole)
    return std::nullopt;
  std::optional<SourceError> Found = parse(Own.front().ToParse).SureError;
  if (Found && Found->Where.File.empty())
    Found->Where = place(Found->Where.Column, Own.front());
  return Found;
}

Position Catalog::place(size_t Offset, const Assembly &In) const {
  const auto &[Start, From] = *std::prev(
      llvm::partition_point(In.Origins, [&](const auto &Each) { return Each.first <= Offset; }));
  const ir::Literal *Best = nullptr;
  const auto Nearness = [&](const ir::Literal &Each) {
    const std::string &File = Host.Texts[Each.Marks.front().Where.File];
    return Project.nearness(File, In.Host) + (File == In.Host);
  };
  for (const ir::Literal &Each : Host.Literals)
    if (Each.Text == From.Literal && (!Best || Nearness(Each) > Nearness(*Best)))
      Best = &Each;
  if (!Best)
    return {};
  Offset = Offset - Start + From.Start;
  const ir::Literal::Mark &Last = *std::prev(llvm::partition_point(
      Best->Marks, [&](const ir::Literal::Mark &Each) { return Each.Offset <= Offset; }));
  return {Host.Texts[Last.Where.File], Last.Where.Line,
          static_cast<uint32_t>(Last.Where.Column + (Best->IsSpelled ? Offset - Last.Offset : 0))};
}

Signature Catalog::placed(Signature Parsed, const Assembly &In) const {
  const auto Move = [&](Position &Where) {
    if (Where.File.empty())
      Where = place(Where.Column, In);
  };
  Move(Parsed.Where);
  for (Parameter &Each : Parsed.Parameters) {
    Move(Each.Where);
    if (Each.Texels != api::Texel::Unknown)
      Move(Each.TexelsAt);
    for (Access &Made : Each.Indexed)
      Move(Made.Where);
    for (std::optional<Position> *Sure : {&Each.Read, &Each.Written})
      if (*Sure)
        Move(**Sure);
  }
  return Parsed;
}

} // namespace cllint::kernels
