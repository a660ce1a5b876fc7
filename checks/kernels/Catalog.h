// Finds the kernel that a program creates: in the program's own source where that is known, and
// otherwise by its name, among the project's kernel files and string literals.
#pragma once

#include "ir/IR.h"
#include "kernels/Files.h"
#include "kernels/Parser.h"
#include "support/Text.h"

namespace cllint::kernels {

struct Program {
  Text Source = Text::unknown(), Options = Text::unknown();
  /// The file whose code asks for the kernel.
  std::string Host = {};
  /// It was made from a binary, or from an intermediate language.
  bool IsCompiled = false;

  /// What a library makes of the file: it may add text, and has options of its own.
  static Program loadedFrom(llvm::StringRef File, llvm::StringRef Host) {
    return {{{{Piece::File, File.str()}, Piece()}}, Text::unknown(), Host.str()};
  }

  auto operator<=>(const Program &) const = default;
};

struct Lookup {
  std::optional<Signature> Found;
  /// That is no part of the program's known source, only the nearest kernel of the name.
  bool IsByName = false;
  /// The whole source is known, and has no such kernel. If `IsByName`: no source has one, but one
  /// has a kernel of nearly that name, which the host never asks for.
  bool IsMissing = false;
  /// Then: the kernels that it has.
  std::vector<Signature> Others;
  /// Otherwise, why it was not found.
  std::string Why;
};

class Catalog {
public:
  Catalog(const ir::Module &Host, Parser Parse, Files Project)
      : Host(Host), Parse(std::move(Parse)), Project(std::move(Project)) {}

  /// Does now what each worker would otherwise do for itself.
  void prepare() const;
  /// The answer stays valid as long as the catalog.
  const Lookup &find(const Program &In, llvm::StringRef Name) const;

  /// Why the program cannot be built, if its whole source and all its options show that.
  std::optional<SourceError> findError(const Program &In) const;

private:
  enum class Verdict : uint8_t { Found, Absent, Unclear };
  /// A text to parse, and the pieces that each stretch of it came from.
  struct Assembly {
    Request ToParse;
    std::vector<std::pair<size_t, Piece>> Origins;
    std::string Host;
    bool IsWhole = true;
  };

  std::vector<Assembly> assemble(const Program &In) const;
  std::vector<Assembly> candidates(const Program &In, llvm::StringRef Name) const;
  void findMisspelled(const Program &In, llvm::StringRef Name, Lookup &Into) const;
  bool isAskedFor(llvm::StringRef Name) const;
  void addFlags(const Program &In, llvm::StringRef Near, Request &Into) const;
  const Unit &parse(Request Wanted) const;
  std::optional<Request> variantWith(llvm::StringRef Kernel, const Unit &Parsed,
                                     const Request &Variant) const;
  Verdict search(const Assembly &In, const Request &Variant, llvm::StringRef Name,
                 Lookup &Into) const;
  Verdict accept(const Signature &Parsed, const Assembly &In, Lookup &Into) const;
  Verdict searchAll(llvm::ArrayRef<Assembly> Among, llvm::StringRef Name, Lookup &Into) const;
  Signature placed(Signature Parsed, const Assembly &In) const;
  Position place(size_t Offset, const Assembly &In) const;

  const ir::Module &Host;
  const Parser Parse;
  const Files Project;
  mutable std::map<Request, Unit> Units;
  mutable std::map<std::pair<Program, std::string>, Lookup> Answers;
  mutable std::optional<llvm::StringMap<std::vector<const ir::Literal *>>> Literals;
};

} // namespace cllint::kernels
