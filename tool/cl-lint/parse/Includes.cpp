#include "parse/Includes.h"

#include "leniency/StandIns.h"
#include "system/Disk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;
namespace vfs = llvm::vfs;

/// The removed <CL/cl.hpp>, as far as today's bindings can imitate it.
constexpr StringRef OldBindings = R"(#pragma once
#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#endif
#define CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
#define CL_HPP_ENABLE_SIZE_T_COMPATIBILITY
#include <CL/opencl.hpp>
#define VECTOR_CLASS std::vector
namespace cl {
using compatibility::make_kernel;
typedef std::string STRING_CLASS;
}
)";

constexpr StringRef WholeApi = R"(#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#include <CL/opencl.h>
)",
                    WholeBindings = R"(#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#endif
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
)";

/// "cl.h" for <OpenCL/cl.h>, <CL\cl.h>, <cl/cl.h> and the like; empty for other headers.
std::string openclHeader(StringRef Spelled) {
  const std::string Lower = path::convert_to_slash(Spelled.lower(), path::Style::windows);
  const auto [Folder, Name] = StringRef(Lower).split('/');
  if (Name.empty())
    return Folder.starts_with("cl") || Folder.starts_with("opencl.") ? Folder.str() : "";
  return Folder == "cl" || Folder == "opencl" ? Name.str() : "";
}

std::string including(StringRef Path) { return ("#include \"" + Path + "\"\n").str(); }

/// A file that is included by its whole path starts the search of its #include_next anew, and so
/// comes back here; the search then goes on.
std::string includingOnce(StringRef Path, StringRef Spelled) {
  return llvm::formatv(
      "#ifdef __cl_lint_in{0}\n#include_next <{1}>\n#else\n#define __cl_lint_in{0}\n"
      "{2}#undef __cl_lint_in{0}\n#endif\n",
      llvm::xxh3_64bits(Spelled), Spelled, including(Path));
}

} // namespace

HeaderSearch::HeaderSearch(const HeaderIndex &Headers, StringRef MainFile)
    : ProxyFileSystem(textFileSystem()), Headers(Headers), MainFile(MainFile) {}

llvm::ErrorOr<vfs::Status> HeaderSearch::status(const llvm::Twine &Given) {
  const std::string Path = Given.str();
  if (!StringRef(Path).starts_with(folders::Root))
    return ProxyFileSystem::status(Given);
  if (serve(Path))
    return Served.status(Path);
  // Clang asks for a header's folder first, so whatever is no header must be one.
  return vfs::Status(Path, vfs::getNextVirtualUniqueID(), {}, 0, 0, 0,
                     llvm::sys::fs::file_type::directory_file, llvm::sys::fs::all_all);
}

llvm::ErrorOr<std::unique_ptr<vfs::File>> HeaderSearch::openFileForRead(const llvm::Twine &Given) {
  const std::string Path = Given.str();
  if (!StringRef(Path).starts_with(folders::Root))
    return ProxyFileSystem::openFileForRead(Given);
  return serve(Path) ? Served.openFileForRead(Path)
                     : std::make_error_code(std::errc::no_such_file_or_directory);
}

bool HeaderSearch::changeTo(StringRef Other) {
  MainFile = Other;
  return llvm::all_of(Found,
                      [&](const auto &Each) {
                        return Headers.find(Each.first(), MainFile) == Each.second;
                      }) &&
         llvm::all_of(Templates, [&](const auto &Each) {
           return Headers.findTemplate(Each.first(), MainFile) == Each.second;
         });
}

bool HeaderSearch::serve(StringRef Path) {
  const std::optional<std::string> Text = path::has_extension(Path) ? contents(Path) : std::nullopt;
  return Text && Served.addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(*Text));
}

std::optional<std::string> HeaderSearch::inProject(StringRef Spelled) {
  const std::optional<std::string> &Nearest = Found[Spelled] = Headers.find(Spelled, MainFile);
  if (!Nearest)
    return std::nullopt;
  const auto Text = getUnderlyingFS().getBufferForFile(*Nearest);
  return Text && (*Text)->getBuffer().contains("include_next") ? includingOnce(*Nearest, Spelled)
                                                               : including(*Nearest);
}

std::optional<std::string> HeaderSearch::contents(StringRef Path) {
  const auto Within = [&](StringRef Folder) {
    return Path.consume_front(Folder) && Path.consume_front("/");
  };
  if (Path.starts_with(folders::Empty))
    return "";
  if (Path == folders::Pause)
    return ";\n;\n";
  if (Path == folders::StandIns || Path == folders::Api || Path == folders::Bindings)
    return (Path == folders::StandIns ? StandIns::header()
            : Path == folders::Api    ? WholeApi
                                      : WholeBindings)
        .str();
  if (Within(folders::Quoted))
    return isCommonHeader(Path) ? std::nullopt : inProject(Path);
  if (Within(folders::First))
    return Path.starts_with("CL/") || Headers.publishes(Path) ? inProject(Path) : std::nullopt;
  if (!Within(folders::Last))
    return std::nullopt;
  if (std::optional<std::string> Own = inProject(Path))
    return Own;
  if (const auto &Template = Templates[Path] = Headers.findTemplate(Path, MainFile))
    return including(*Template);
  // The C library lists there what it lacks on a target.
  if (Path.starts_with("gnu/stubs-"))
    return "";
  const std::string Name = openclHeader(Path), Installed = CL_LINT_OPENCL_INCLUDE "/CL/" + Name;
  if (Name.empty() || (Name != "cl.hpp" && !llvm::sys::fs::exists(Installed)))
    return std::nullopt;
  if (Path != "CL/" + Name)
    return "#include <CL/" + Name + ">\n";
  return Name == "cl.hpp" ? OldBindings.str() : including(Installed);
}

} // namespace cllint::tool
