#include "coverage/MissingHeaders.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {

void MissingHeaders::add(llvm::ArrayRef<Complaint> Missing, size_t Unchecked, size_t Checked) {
  if (!Unchecked && !Checked)
    return;
  for (const Complaint &Each : Missing) {
    MissingHeader &Known = ByName.try_emplace(Each.Text, Each.Text).first->second;
    Known.Calls += Unchecked + Checked;
    Known.Unchecked += Unchecked;
  }
}

std::vector<MissingHeader> MissingHeaders::ranked() const {
  std::vector<MissingHeader> All;
  llvm::append_range(All, llvm::make_second_range(ByName));
  llvm::sort(All, [](const MissingHeader &A, const MissingHeader &B) {
    return std::tie(B.Unchecked, B.Calls, A.Name) < std::tie(A.Unchecked, A.Calls, B.Name);
  });
  return All;
}

} // namespace cllint::tool
