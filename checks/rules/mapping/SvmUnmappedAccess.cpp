#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Coarse-grain memory is the host's only between a map and its unmap.
class SvmUnmappedAccess final : public Check {
  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    const Object *Svm = Access.isByHost() ? S.Svm.at(Access.Address) : nullptr;
    if (Svm && Svm->memory().Form == api::MemoryForm::DeviceOnly && !S.References.releasedBy(*Svm))
      Report(Access.Where,
             "{0} is the device's own memory, but is {1} by the host; use clEnqueueMemcpyINTEL, or "
             "a shared allocation",
             quoted(Access.Spelling, "this"), Access.verb())
          .note(Svm->MadeAt, "allocated here")
          .causedBy(Svm->MadeAt);
    if (!Svm || !Svm->isCoarseSvm() || S.References.releasedBy(*Svm) || S.Svm.justUnmapped(*Svm))
      return;
    for (const Borrower &Each : S.Contents.borrowers(Access))
      if (Each.Buffer == Svm && Each.isUnmapped())
        Report(Access.Where,
               "{0} is coarse-grain shared memory, and is {1} where it is not mapped; call "
               "clEnqueueSVMMap first",
               quoted(Access.Spelling, "this"), Access.verb())
            .note(Svm->MadeAt, "allocated without CL_MEM_SVM_FINE_GRAIN_BUFFER here")
            .causedBy(Svm->MadeAt);
  }
};

const Register<SvmUnmappedAccess>
    SvmUnmappedAccessRule({"opencl-svm-unmapped-access", Category::Correctness,
                           "The host touches coarse-grain shared memory that is not mapped"});

} // namespace
} // namespace cllint::rules
