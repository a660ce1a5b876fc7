// Objects in fields and globals, which other roots create and use too.
#include "engine/model/Model.h"

#include "engine/Check.h"

namespace cllint::engine {

void Model::learn(Value Handle, ir::TextId Field, const ir::Agreed &Facts) {
  Object *O = V.isTerm(Handle) ? find(Handle) : nullptr;
  if (!O || O->MadeAt)
    return;
  O->Field = Field;
  if (!Facts.Kernel) {
    O->Flags = {Facts.Ones, Facts.Zeros};
    O->Storage = O->Flags.has(api::mem::UseHostPtr) ? Unknown : Absent;
  } else if (!O->InSource) {
    O->Name = M.text(Facts.Kernel);
    O->InSource = &Catalog.find({.Host = M.text(Facts.File).str()}, O->Name);
  }
}

void Model::judgeReplacements(llvm::ArrayRef<ir::FixedArgument> Fixed) {
  const auto IsReleased = [&](ir::TextId Field) {
    return llvm::any_of(llvm::make_second_range(Objects),
                        [&](const Object &O) { return O.Field == Field && O.Released != Never; });
  };
  for (const ir::FixedArgument &Each : Fixed) {
    const SiteId At = Replaced.lookup(Each.Buffer);
    if (!At || Replaced.contains(Each.Kernel) || IndexesSet.contains(Each.Index) ||
        IndexesSet.contains(AllArguments) || !IsReleased(Each.Buffer) || IsReleased(Each.Kernel))
      continue;
    const Replacement Event{At, Each.Index, *Each.Call, M.site(Each.Call->Where, 0, Each.In)};
    Report.raise([&](const Check &By) { By.onReplacement(Event, *this, Report); });
    Report.flush();
  }
}

} // namespace cllint::engine
