#include "interpreter/Tracer.h"

namespace cllint::interpreter {

/// A method may be named without its class.
bool Tracer::covers(const Frame &In) const {
  llvm::StringRef Name = M.text(In.F.Name);
  return Name.consume_back(Function) && (Name.empty() || Name.ends_with("::"));
}

void Tracer::enter(const ir::Function &Entry, llvm::ArrayRef<Value> Arguments) {
  for (const auto &[Parameter, Given] : llvm::zip(Entry.Locals, Arguments))
    if (V.parts(Given).size() == 1)
      Show.call(V.parts(Given).front().Id, M.text(Parameter.Name));
}

void Tracer::showChanges() {
  for (const Store::Difference &D : M.Now.Cells.compare(Shown))
    Out << "        " << Show.print(D.Cell) << " = " << Show.print(D.Mine) << '\n';
  Shown = M.Now.Cells;
}

void Tracer::begin(const Frame &In) {
  if (!covers(In))
    return;
  if (!std::exchange(HasNamedRoot, true)) {
    const ir::Function &Entry = R.Stack.front()->F;
    Out << "root " << M.text(Entry.Name) << " in " << M.text(Entry.Where.File) << '\n';
    Shown = M.Now.Cells;
  }
  std::string Now = mode().describe();
  if (M.Now.Condition != Always)
    Now += ", if " + Show.print(M.Now.Condition);
  if (Report.isMuted())
    Now += ", in a trial iteration";
  if (Now != Heading)
    Out << "paths: " << Now << '\n';
  Heading = std::move(Now);
  showChanges();
}

void Tracer::step(const Frame &In, const ir::Instruction &I, Value Result) {
  if (!covers(In))
    return;
  ir::dump(M.Program, In.F, I, Out);
  if (I.Result != ir::NoIndex)
    Out << "        gives " << Show.print(Result) << '\n';
  showChanges();
}

} // namespace cllint::interpreter
