// Visits every reference that a part of a module makes to the module's tables. `Text` is given text
// ids, `Place` locations, and `Refer` operands; each may change what it is given.
#pragma once

#include "ir/IR.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::ir {

void visitReferences(Instruction &I, auto Text, auto Place, auto Refer) {
  Text(I.Spelling, I.Field);
  Place(I.Where);
  llvm::for_each(I.Operands, Refer);
  for (Argument &A : I.Arguments) {
    Text(A.Spelling, A.Measures, A.Field);
    llvm::for_each(A.Constants, Text);
  }
  for (Rewrite &R : I.Rewrites) {
    Place(R.Starts);
    Text(R.Old, R.New, R.Subject);
  }
}

void visitReferences(Function &F, auto Text, auto Place, auto Refer) {
  Text(F.Name, F.Key);
  for (Location *Each : {&F.Declared, &F.Where, &F.End})
    Place(*Each);
  for (Slot &S : F.Slots) {
    Text(S.Owner);
    Refer(S.Place);
  }
  for (Local &L : F.Locals) {
    Text(L.Name, L.PointsTo);
    for (Member &Each : L.Members)
      Text(Each.Name);
  }
  for (Block &B : F.Blocks) {
    Place(B.Where);
    Refer(B.Condition);
    for (Instruction &I : B.Code)
      visitReferences(I, Text, Place, Refer);
  }
}

void visitReferences(Global &G, auto Text, auto Place, auto Refer) {
  Text(G.Name, G.Key);
  Place(G.Declared);
  Place(G.Where);
  for (Global::Initializer &Init : G.Initializers)
    Refer(Init.Value);
}

void visitReferences(Module &M, auto Text, auto Refer) {
  const auto Place = [&](Location &Where) { Text(Where.File); };
  Text(M.Source);
  llvm::for_each(M.BoundPointers, Text);
  llvm::for_each(M.OpenFields, Text);
  for (Literal &L : M.Literals) {
    Text(L.Text);
    for (Literal::Mark &Each : L.Marks)
      Place(Each.Where);
  }
  for (Function &F : M.Functions)
    visitReferences(F, Text, Place, Refer);
  for (Global &G : M.Globals)
    visitReferences(G, Text, Place, Refer);
  for (Record &R : M.Records) {
    Text(R.Id);
    llvm::for_each(R.Bases, Text);
  }
  for (Class &C : M.Classes) {
    Text(C.Name);
    for (auto &[Method, Overrider] : C.Overriders) {
      Operand Final{Operand::Function, Overrider};
      Text(Method);
      Refer(Final);
      Overrider = Final.Index;
    }
  }
}

} // namespace cllint::ir
