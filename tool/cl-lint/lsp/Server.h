// cl-lint --lsp.
#pragma once

#include "options/Options.h"

namespace cllint::tool {

/// Serves one client on the standard streams. Fails unless the client has shut it down.
llvm::Error serve(const Options &Given);

} // namespace cllint::tool
