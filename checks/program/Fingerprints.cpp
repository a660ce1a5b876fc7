#include "program/Fingerprints.h"

#include "ir/Archived.h"
#include "ir/References.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"

namespace cllint::program {
namespace {

/// Cheaper than a hash of both.
uint64_t mix(uint64_t Sum, uint64_t More) {
  Sum = (Sum ^ More) * 0x9e3779b97f4a7c15;
  return Sum ^ Sum >> 32;
}

std::vector<unsigned> setBits(const llvm::BitVector &Of) {
  return {Of.set_bits_begin(), Of.set_bits_end()};
}

} // namespace

std::optional<uint32_t> Fingerprints::Names::find(uint64_t Name) const {
  const auto Found = Indexes.find(Name);
  return Found == Indexes.end() ? std::nullopt : std::optional(Found->second);
}

/// Namesakes are told apart by their order.
void Fingerprints::Names::add(uint64_t Name) {
  for (Name >>= 2; !Indexes.try_emplace(Name, ByIndex.size()).second;)
    ++Name;
  ByIndex.push_back(Name);
}

Fingerprints::Fingerprints(const WholeProgram &Program, llvm::StringRef Root)
    : Program(Program), Code(Program.Code), Root(Root), Texts(Code.Texts.size()),
      Headings(Code.Functions.size()), Bodies(Code.Functions.size()),
      Contents(Code.Globals.size()) {
  for (const ir::Module::Part &Each : Code.Parts) {
    const auto Name = [&](ir::TextId Plain, ir::TextId Key) {
      return mix(mix(text(Each.Source), text(Plain)), text(Key));
    };
    for (const ir::Function &F :
         llvm::ArrayRef(Code.Functions).slice(Functions.ByIndex.size(), Each.Functions))
      Functions.add(Name(F.Name, F.Key));
    for (const ir::Global &G :
         llvm::ArrayRef(Code.Globals).slice(Globals.ByIndex.size(), Each.Globals))
      Globals.add(Name(G.Name, G.Key));
    for (const ir::Class &C :
         llvm::ArrayRef(Code.Classes).slice(Classes.ByIndex.size(), Each.Classes))
      Classes.add(Name(C.Name, 0));
  }
  addFieldFacts();
}

uint64_t Fingerprints::hashBytes(llvm::StringRef Bytes) { return llvm::xxh3_64bits(Bytes); }

uint64_t Fingerprints::text(ir::TextId Id) {
  if (!Texts[Id])
    Texts[Id] = hash(Code.Texts[Id]);
  return Texts[Id];
}

void Fingerprints::addFieldFacts() {
  const auto Add = [&](ir::TextId Field, const auto &...Facts) {
    uint64_t &Sum = FieldFacts[Field];
    Sum = hash(Sum, Facts...);
  };
  for (const auto &[Field, Facts] : Program.Fields) {
    const auto &[Ones, Zeros, Kernel, File, Source, Size] = Facts;
    Add(Field, Ones, Zeros, text(Kernel), text(File), text(Source), Size);
  }
  const auto &[Copied, Retained] = Program.Shared;
  for (const ir::TextId Field : Copied)
    Add(Field, 'c');
  for (const ir::TextId Field : Retained)
    Add(Field, 'r');
  for (const auto &[Field, Indexes] : Program.Arguments.indexesByKernel())
    Add(Field, Indexes);
  // A finding may point to the call, in a function that its root never enters.
  for (const auto &[Kernel, Buffer, Index, In, Call] : Program.Arguments.Fixed)
    Add(Buffer, text(Kernel), Index, heading(In - Code.Functions.data()),
        detached(*Call, ir::Function()));
}

uint64_t Fingerprints::common() const {
  const Usage &Uses = Program.Uses;
  return hash(Program.TargetsXilinx, Uses.ReleasedThroughQueries, Uses.SignalsUserEvents,
              Uses.ForbidsHostWrites, Uses.NamesOpenGLEvents);
}

uint64_t Fingerprints::mention(uint32_t Global) {
  const CallGraph &Graph = Program.Graph;
  uint64_t Traits = 0;
  for (const std::vector<bool> *Each :
       {&Graph.Unchanging, &Graph.Exposed, &Graph.BehindTables, &Graph.Nameable, &Graph.Private})
    Traits = 2 * Traits + (*Each)[Global];
  return mix(Globals.ByIndex[Global], Traits);
}

uint64_t Fingerprints::heading(uint32_t Function) {
  if (Headings[Function])
    return Headings[Function];
  const ir::Function &F = Code.Functions[Function];
  // A new member of `Reach` has to be named here, or this does not compile. Only the planning of
  // lifecycles reads `Does` and `Makes`.
  const Reach &Whole = Program.Graph.Functions[Function];
  const auto &[CallsOpenCL, CallsUnseen, IsEntangled, Furthest, Does, Makes, Weight, Named] = Whole;
  uint64_t Sum =
      hash(Functions.ByIndex[Function], F.Links, F.Effects, F.IsMain, F.IsLibrary, F.Forwards,
           F.Made, F.Is, F.Parameters, F.Result == ir::NoIndex, F.SizedBy, F.Blocks.empty(),
           text(F.Declared.File), Program.Graph.SharingFiles.contains(F.Declared.File),
           Program.Borrowers.contains(Function), CallsOpenCL, CallsUnseen, IsEntangled,
           Whole.onlySetsUp(), Whole.size());
  for (const unsigned Global : Named)
    Sum = mix(Sum, mention(Global));
  return Headings[Function] = Sum;
}

/// 0 for an operand that refers to no table.
uint64_t Fingerprints::target(ir::Operand Op) {
  switch (Op.Is) {
  case ir::Operand::String:
    return text(Op.Index);
  case ir::Operand::Global:
    return mention(Op.Index);
  case ir::Operand::Function:
    return heading(Op.Index);
  case ir::Operand::Class: {
    uint64_t Sum = Classes.ByIndex[Op.Index];
    for (const auto &[Method, Overrider] : Code.Classes[Op.Index].Overriders)
      Sum = mix(mix(Sum, text(Method)), heading(Overrider));
    return Sum;
  }
  default:
    return 0;
  }
}

/// Hashes the part with what its indexes stand for. The lines within `Around` count from its start.
template <typename Part> uint64_t Fingerprints::detached(Part Copy, const ir::Function &Around) {
  uint64_t Sum = 0;
  const auto Text = [&](auto &...Ids) { ((Sum = mix(Sum, text(std::exchange(Ids, 0)))), ...); };
  const auto Place = [&](ir::Location &Where) {
    const bool IsInside = Around.spans(Where);
    Where.Line = IsInside ? 2 * (Where.Line - Around.Where.Line) : 2 * Where.Line + 1;
    // A finding there gives the function's lines without their file, so they cannot be shifted.
    if (Where.File && Where.File != Around.Where.File)
      Sum = mix(Sum, Around.Where.Line);
    Text(Where.File);
  };
  ir::visitReferences(Copy, Text, Place, [&](ir::Operand &Op) {
    if (const uint64_t Target = target(Op)) {
      Sum = mix(Sum, Target);
      Op.Index = 0;
    }
  });
  return hash(Sum, Copy);
}

uint64_t Fingerprints::factsAt(const ir::Instruction &I) {
  uint64_t Sum = I.Field ? FieldFacts.lookup(I.Field) : 0;
  for (const ir::Argument &Each : I.Arguments)
    Sum = mix(Sum, Each.Field ? FieldFacts.lookup(Each.Field) : 0);
  if (!I.calls() && I.Does != ir::Opcode::Api)
    return Sum;
  if (const auto Assumed = Code.Assumptions.find(I.Where); Assumed != Code.Assumptions.end())
    Sum = mix(Sum, text(Assumed->second));
  for (const api::Function *Called : Program.Uses.apiAt(I.Where))
    Sum = mix(Sum, Called - api::functions().data());
  return Sum;
}

uint64_t Fingerprints::body(uint32_t Function) {
  if (Bodies[Function])
    return Bodies[Function];
  const ir::Function &F = Code.Functions[Function];
  const Usage &Uses = Program.Uses;
  uint64_t Sum = hash(heading(Function), Uses.hasOneCaller(F), Uses.isCalled(F),
                      Uses.runsInCallback(F), Uses.runsOnlyInCallbacks(F));
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Code)
      Sum = mix(Sum, factsAt(I));
  ir::Function Copy = F;
  // Only linking and the choice of roots read these.
  Copy.Declared = {};
  Copy.Twin = ir::NoIndex;
  return Bodies[Function] = mix(Sum, detached(std::move(Copy), F));
}

uint64_t Fingerprints::contents(uint32_t Global) {
  if (Contents[Global])
    return Contents[Global];
  ir::Global Copy = Code.Globals[Global];
  Copy.Declared = Copy.Where = {};
  return Contents[Global] = mix(mention(Global), detached(std::move(Copy), ir::Function()));
}

uint64_t Fingerprints::shape(const Component &Of) {
  const auto &[Records, Slots, Members, Shared, Replaced] = Of;
  uint64_t Sum = hash(setBits(Shared), setBits(Replaced));
  for (const ir::TextId Each : Records)
    Sum = mix(Sum, text(Each));
  for (const auto &[Owner, Place, Size, Holds] : Slots)
    Sum = hash(Sum, text(Owner), target(Place), Place.Offset, Size, Holds);
  for (const auto &[Function, Is, IsEntry, Uses] : Members)
    Sum = hash(Sum, Functions.ByIndex[Function], Is, IsEntry, setBits(Uses),
               Program.Graph.Functions[Function].Does, Program.Graph.Functions[Function].Makes);
  // Members are tried in the order of their places, or of their weights.
  const auto AddOrder = [&](auto Rank) {
    auto Order = llvm::to_vector(llvm::seq(Of.Members.size()));
    std::ranges::sort(Order, {},
                      [&](size_t At) { return std::pair(Rank(Of.Members[At].Function), At); });
    Sum = hash(Sum, Order);
  };
  AddOrder([&](uint32_t F) { return Code.Functions[F].Where; });
  AddOrder([&](uint32_t F) { return Program.Graph.Functions[F].Weight; });
  return Sum;
}

} // namespace cllint::program
