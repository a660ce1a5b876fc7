// The members of the IR, for support/Archive.h.
#pragma once

#include "ir/IR.h"
#include "support/Archive.h"

namespace cllint::ir {

void fields(auto &Each, Location &L) { Each(L.File, L.Line, L.Column, L.Expansion); }
void fields(auto &Each, Type &T) { Each(T.Is, T.Object, T.Bit, T.Size); }
void fields(auto &Each, Operand &O) { Each(O.Is, O.Index, O.Offset); }
void fields(auto &Each, Argument &A) {
  Each(A.Plays, A.Form, A.ReadOnly, A.Logical, A.PointeeWidth, A.Pointee, A.Extent, A.Spelling,
       A.Measures, A.Field, A.Constants);
}
void fields(auto &Each, Rewrite &R) { Each(R.For, R.Starts, R.Old, R.New, R.Subject); }
void fields(auto &Each, Instruction &I) {
  Each(I.Does, I.Op, I.From, I.HasStatus, I.Ty, I.Result, I.Spelling, I.Field, I.ApiIndex,
       I.ThisPosition, I.Step, I.OpaqueKind, I.Landing, I.ArrayLength, I.Where, I.Operands,
       I.Arguments, I.Rewrites);
}
void fields(auto &Each, Block &B) {
  Each(B.Code, B.Is, B.Ends, B.Condition, B.Successors, B.Where);
}
void fields(auto &Each, Member &M) { Each(M.Offset, M.Name); }
void fields(auto &Each, Local &L) { Each(L.Name, L.Ty, L.Size, L.Members, L.PointsTo); }
void fields(auto &Each, Record &R) { Each(R.Id, R.Bases); }
void fields(auto &Each, Slot &S) { Each(S.Owner, S.Place, S.Size, S.Holds); }
void fields(auto &Each, Function &F) {
  Each(F.Name, F.Key, F.Links, F.Effects, F.IsMain, F.IsLibrary, F.Forwards, F.Made, F.Is,
       F.WordSize, F.Declared, F.Where, F.End, F.Parameters, F.Result, F.Variadic, F.Twin,
       F.SizedBy, F.Slots, F.Locals, F.Blocks);
}
void fields(auto &Each, Global::Initializer &I) { Each(I.Offset, I.Ty, I.Value); }
void fields(auto &Each, Global &G) {
  Each(G.Name, G.Key, G.Links, G.IsDefined, G.IsConst, G.StartsKnown, G.Size, G.Declared, G.Where,
       G.Initializers);
}
void fields(auto &Each, Class &C) { Each(C.Name, C.Overriders); }
void fields(auto &Each, Literal::Mark &M) { Each(M.Offset, M.Where); }
void fields(auto &Each, Literal &L) { Each(L.Text, L.IsSpelled, L.Marks); }
void fields(auto &Each, WrittenCall &C) { Each(C.Is, C.Name, C.Where, C.Typed); }
void fields(auto &Each, Module &M) {
  Each(M.Source, M.Texts, M.Functions, M.Globals, M.Classes, M.Records, M.Literals, M.Calls,
       M.BoundPointers, M.Assumptions, M.OpenFields);
}

} // namespace cllint::ir
