// Shared virtual memory: its blocks are poisoned and counted, and its commands are held back.
#ifndef CL_LINT_STRICT_SVM_H
#define CL_LINT_STRICT_SVM_H

namespace strict {

/// Whether Pointer lies in a block from clSVMAlloc.
bool isSvm(const void *Pointer);

} // namespace strict

#endif
