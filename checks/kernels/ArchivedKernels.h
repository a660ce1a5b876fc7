// The members of what the catalog and the OpenCL C parser take and give, for support/Archive.h.
#pragma once

#include "kernels/Inquiry.h"

namespace cllint::kernels {

void fields(auto &Each, Request &R) {
  Each(R.Source, R.Flags, R.HasAllFlags, R.Holes, R.Loose, R.Decided, R.Folder);
}
void fields(auto &Each, Formula &F) { Each(F.Is, F.Number, F.Operands, F.IsUnsigned); }
void fields(auto &Each, Access &A) { Each(A.Offset, A.When, A.Bytes, A.Writes, A.Where); }
void fields(auto &Each, SourceError &E) { Each(E.Where, E.Text); }

void fields(auto &Each, Parameter &P) {
  Each(P.Is, P.Name, P.Type, P.Where, P.Size, P.Holds, P.MayRead, P.MayWrite, P.Read, P.Written,
       P.ReadsFirst, P.Indexed, P.IsAllIndexed, P.Shape, P.Texels, P.TexelsAt);
}
void fields(auto &Each, Signature &S) {
  Each(S.Name, S.Where, S.Parameters, S.MostParameters, S.RequiredGroup, S.Formulas);
}
void fields(auto &Each, Unit &U) {
  Each(U.Kernels, U.Broken, U.Varying, U.Beginnings, U.Settings, U.FirstError, U.LacksHeader,
       U.IsComplete, U.SureError);
}

void fields(auto &Each, Program &P) { Each(P.Source, P.Options, P.Host, P.IsCompiled); }
void fields(auto &Each, Questions &Q) { Each(Q.Kernels, Q.Builds); }
void fields(auto &Each, Lookup &L) { Each(L.Found, L.IsByName, L.IsMissing, L.Others, L.Why); }

} // namespace cllint::kernels
