// Programs and kernels: building, setting arguments and launching.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

using api::ObjectKind;
using api::Role;

/// A recipe takes in no more of a list.
constexpr int64_t MostInRecipe = 8;

} // namespace

/// Adds all that a call is given to the object's recipe, or empties it if a part is not known.
void Model::extendRecipe(const Call &C, Object &Of) {
  llvm::SmallVector<Value, 8> Parts(Of.Recipe.begin(), Of.Recipe.end());
  const auto AddData = [&](Value Pointer) {
    Parts.push_back(Pointer = M.pick(Pointer));
    if (const Region *Storage = Host.findRegion(V.baseOf(Pointer)))
      Parts.append({V.constant(Storage->Writes),
                    V.constant(V.symbol(V.baseOf(Pointer)).isPlace() && !Storage->Exposed
                                   ? 0
                                   : Host.ForeignWrites)});
  };
  for (const auto &[Given, Argument] : llvm::zip_equal(C.Code.Arguments, C.Arguments)) {
    const Role Plays = Given.Plays;
    if (Plays == Role::Context) {
      const Object *Context = object(Argument);
      if (Context && !Context->Recipe.empty())
        llvm::append_range(Parts, Context->Recipe);
      else
        Parts.push_back(M.pick(Argument));
    } else if (Plays == Role::Number || Plays == Role::Device || V.asConstant(Argument)) {
      Parts.push_back(M.pick(Argument));
    } else if (Plays == Role::DeviceList) {
      Parts.push_back(M.pick(entry(Argument, 0, {ir::Type::Handle, ObjectKind::Device})));
    } else if (Plays == Role::Properties) {
      for (int64_t I = 0; I < MostInRecipe && !isZero(entry(Argument, I)); I += 2)
        Parts.append({M.pick(entry(Argument, I)), M.pick(entry(Argument, I + 1))});
    } else if (Plays == Role::Sources && C.has(Role::Count)) {
      Parts.push_back(constant(C[Role::Count]) ? M.pick(C[Role::Count]) : Unknown);
      for (int64_t I = 0; I < std::min(constant(C[Role::Count]).value_or(0), MostInRecipe); ++I)
        AddData(entry(Argument, I));
    } else if (Plays == Role::Sources || Plays == Role::BuildOptions) {
      AddData(Argument);
    } else if (Plays == Role::Binary) {
      Parts.push_back(Unknown);
    }
  }
  if (llvm::is_contained(Parts, Unknown))
    Parts.clear();
  Of.Recipe.assign(Parts.begin(), Parts.end());
}

void Model::describeProgram(const Call &C, Object &New) {
  if (!C.has(Role::Sources) && !C.has(Role::Binary))
    return;
  extendRecipe(C, New);
  // The options that a binary was compiled with, or that the bindings choose, are not known.
  const bool BuildsNow = C.has(Role::BuildsNow) && !isZero(C[Role::BuildsNow]);
  if (BuildsNow || C.has(Role::Binary))
    New.NeedsEvenGroups = false;
  if (BuildsNow)
    finishBuild(C, New);
  else
    set(New.Id, Fact::Unbuilt, 1);
}

void Model::finishBuild(const Call &C, Object &Program) {
  if (Object *Context = find(Program.Context))
    Context->HasWorked = true;
  Report.raise([&](const Check &Each) { Each.onBuild(C, Program, *this, Report); });
}

void Model::build(const Call &C) {
  Object *Program = find(C[Role::Program]);
  if (!Program || !Program->MadeAt)
    return;
  M.setFact(Program->Id, Fact::Unbuilt, Absent);
  const std::optional<std::string> Options =
      isZero(C[Role::BuildOptions]) ? "" : string(C[Role::BuildOptions]);
  const llvm::StringRef Version = llvm::StringRef(Options ? *Options : "").split("-cl-std=").second;
  Program->NeedsEvenGroups = Program->NeedsEvenGroups.value_or(true) && Options &&
                             (Version.empty() || Version.starts_with("CL1") ||
                              llvm::StringRef(*Options).contains("-cl-uniform-work-group-size"));
  if (!Program->Recipe.empty())
    extendRecipe(C, *Program);
  finishBuild(C, *Program);
}

void Model::setArgument(const Call &C) {
  Value Bound = C.has(Role::SvmPointer) ? M.settle(C[Role::SvmPointer]) : V.constant(0);
  if (const ir::Argument *Given = C.find(Role::ArgumentValue)) {
    const ir::Type Ty = Given->Pointee.Size ? Given->Pointee : ir::Type{ir::Type::Pointer};
    if (const Value Address = M.pick(C[Role::ArgumentValue]);
        Ty.isAddress() && !V.asConstant(Address) &&
        constant(C[Role::ArgumentSize]).value_or(8) == 8)
      Bound = M.settle(Host.load(Address, Ty));
  }
  Object *Kernel = find(C[Role::Kernel]);
  const std::optional<int64_t> Index = constant(C[Role::ArgumentIndex]);
  // A kernel whose handle is not clear may be one that is known under another name.
  for (const Object *Other : Kernels)
    if (Other != Kernel && (!Kernel || !areDistinct(*Kernel, *Other)) &&
        (!Other->MadeAt || Other->Escaped))
      forgetArguments(Other->Id, Index);
  if (Kernel && !Index) {
    forgetArguments(Kernel->Id);
    Kernel->HasLooseArguments = true;
  } else if (Kernel) {
    Kernels.insert(Kernel);
    // One that is dead already is used after its release, and that is fault enough.
    const auto Alive = [&](Value Each) {
      const auto Known = Objects.find(V.baseOf(Each));
      return Known != Objects.end() && V.asConstant(M.fact(Known->first, Fact::Released)) ? Unknown
                                                                                          : Each;
    };
    M.setFact(Kernel->Id, Fact::Argument, V.transform(Bound, Alive), *Index);
    M.setFact(Kernel->Id, Fact::ArgumentSite, V.asConstant(Bound) ? Absent : V.constant(C.Where),
              *Index);
  }

  V.forEachBase(Bound, [&](Sym Id) {
    if (V.symbol(Id).Handle != ObjectKind::Memory && !svmAt(V.of(Id)))
      return;
    Object &Buffer = V.symbol(Id).Handle == ObjectKind::Memory ? *find(V.of(Id)) : Objects.at(Id);
    ++Buffer.Uses;
    if (!Buffer.Spelling && C.has(Role::ArgumentValue))
      Buffer.Spelling = C.find(Role::ArgumentValue)->Spelling;
    // A kernel that came from elsewhere may be launched under another name.
    if (!Buffer.Flags.has(api::mem::ReadOnly) && (!Kernel || !Kernel->MadeAt || !Index))
      forgetContents(Buffer);
  });
}

void Model::forgetArguments(Sym Kernel, std::optional<int64_t> Only) {
  if (Only && M.fact(Kernel, Fact::Argument, *Only) <= Unknown)
    return;
  for (const CellId Id : M.facts(Kernel, Fact::Argument)) {
    if (Only && M.cell(Id).Offset != *Only)
      continue;
    V.forEachBase(M.get(Id), [&](Sym Bound) {
      if (const auto Found = Objects.find(Bound);
          Found != Objects.end() && !Found->second.Flags.has(api::mem::ReadOnly))
        forgetContents(Found->second);
    });
    M.set(Id, Unknown);
  }
}

void Model::launch(const Call &C) {
  ++Launches;
  // Shared memory can hold pointers to more of it, so the arguments do not tell what is written.
  for (const Sym Base : SharedWithDevice)
    if (Host.findRegion(Base))
      Host.overwrite(V.of(Base), Unknown);
  M.cases([&] {
    const Object *Kernel = object(C[Role::Kernel]);
    if (!Kernel)
      return;
    if (Object *Program = find(Kernel->Source))
      Program->HasWorked = true;
    forEachArgument(*Kernel, [&](int64_t Index, Value Bound, SiteId) {
      const Object *Buffer = kindOf(Bound) == ObjectKind::Memory ? object(Bound) : svmAt(Bound);
      if (!Buffer || releasedBy(*Buffer))
        return;
      // Without its source, a kernel is taken at the word of the buffer's flags.
      const DeviceAccess Access{C,
                                *Buffer,
                                Buffer->Flags.is(api::mem::ReadOnly, api::mem::KernelAccess),
                                Buffer->Flags.is(api::mem::WriteOnly, api::mem::KernelAccess),
                                Index,
                                quoted(nameOf(*Buffer), "argument " + std::to_string(Index))};
      use(C, {Use::Kernel, C.Queued, Buffer, V.constant(0), M.pick(Buffer->Size), Access.Reads,
              Access.Writes, Access.Name, Kernel,
              C.has(Role::GlobalOffset) && !isZero(C[Role::GlobalOffset])});
      deviceAccess(Access);
    });
  });
}

} // namespace cllint::engine
