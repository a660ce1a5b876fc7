#include "lsp/Server.h"

#if CL_LINT_HAS_LSP
#include "lsp/Background.h"
#include "lsp/Inbox.h"
#include "lsp/Problems.h"
#include "options/Checks.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <chrono>
#include <poll.h>
#include <unistd.h>

namespace cllint::tool {
namespace {

namespace json = llvm::json;
namespace lsp = llvm::lsp;
using Clock = std::chrono::steady_clock;
using Reply = lsp::Callback<json::Value>;

/// How long the typing has to pause.
constexpr std::chrono::milliseconds Pause(100);

/// Of the parameters of `initialize`, the one that LLVM's own type leaves out.
struct Workspace {
  std::optional<lsp::URIForFile> Root;
};

bool fromJSON(const json::Value &Given, Workspace &Into, json::Path At) {
  json::ObjectMapper Fields(Given, At);
  return Fields && Fields.map("rootUri", Into.Root);
}

/// The file itself need not exist yet.
std::string realPathOf(const lsp::URIForFile &Uri) {
  llvm::SmallString<256> Real;
  if (!llvm::sys::fs::real_path(Uri.file(), Real))
    return Real.str().str();
  if (llvm::sys::fs::real_path(llvm::sys::path::parent_path(Uri.file()), Real))
    return Uri.file().str();
  llvm::sys::path::append(Real, llvm::sys::path::filename(Uri.file()));
  return Real.str().str();
}

class Server final : Inbox::Owner {
public:
  explicit Server(const Options &Given) : Given(Given) {
    Handler.method("initialize", this, &Server::initialize);
    Handler.method("shutdown", this, &Server::shutDown);
    Handler.method("textDocument/codeAction", this, &Server::offerFixes);
    Handler.method("textDocument/hover", this, &Server::explain);
    Handler.notification("textDocument/didOpen", this, &Server::opened);
    Handler.notification("textDocument/didChange", this, &Server::changed);
    Handler.notification("textDocument/didClose", this, &Server::closed);
    Handler.notification("textDocument/didSave", this, &Server::lookAgain);
    Handler.notification("workspace/didChangeWatchedFiles", this, &Server::lookAgain);
  }

  llvm::Error run() {
    llvm::consumeError(Transport.run(Handler));
    return Now == ShutDown ? llvm::Error::success()
                           : failure("the client has left without a shutdown request");
  }

private:
  enum Stage { Starting, Serving, ShutDown };

  void initialize(const Workspace &Own, Reply Answer) {
    if (Own.Root && *Own.Root)
      if (const std::error_code Cause = llvm::sys::fs::set_current_path(Own.Root->file()))
        return Answer(llvm::make_error<lsp::LSPError>(
            "cannot enter the root folder: " + Cause.message(), lsp::ErrorCode::InvalidParams));
    Now = Serving;
    const json::Object Sync{{"openClose", true},
                            {"change", static_cast<int>(lsp::TextDocumentSyncKind::Full)},
                            {"save", true}};
    Answer(json::Object{
        {"capabilities", json::Object{{"textDocumentSync", json::Object(Sync)},
                                      {"codeActionProvider", true},
                                      {"hoverProvider", true}}},
        {"serverInfo", json::Object{{"name", "cl-lint"}, {"version", CL_LINT_VERSION}}}});
  }

  void shutDown(const lsp::NoParams &, Reply Answer) {
    Now = ShutDown;
    Open.clear();
    lookAgain({});
    Answer(nullptr);
  }

  void opened(const lsp::DidOpenTextDocumentParams &Said) {
    const lsp::TextDocumentItem &File = Said.textDocument;
    Open[realPathOf(File.uri)] = {File.uri.uri().str(), File.text, File.version};
    lookAgain({});
  }

  void changed(const lsp::DidChangeTextDocumentParams &Said) {
    const auto File = Open.find(realPathOf(Said.textDocument.uri));
    if (File == Open.end() || Said.contentChanges.empty() || Said.contentChanges.back().range)
      return complain("a change is not the whole text of an open file, and is ignored");
    File->second.Text = Said.contentChanges.back().text;
    File->second.Version = Said.textDocument.version;
    Current.clear();
    lookAgain({});
  }

  void closed(const lsp::DidCloseTextDocumentParams &Said) {
    Open.erase(realPathOf(Said.textDocument.uri));
    Transport.notify("textDocument/publishDiagnostics",
                     json::Object{{"uri", Said.textDocument.uri}, {"diagnostics", json::Array()}});
    Current.clear();
    lookAgain({});
  }

  /// Any change may bear on any file, so the work in progress is dropped.
  void lookAgain(const lsp::NoParams &) {
    Running.reset();
    Due = Open.empty() ? std::nullopt : std::optional(Clock::now() + Pause);
  }

  /// The diagnostics that touch the range. There are none between an edit and its results.
  std::vector<const json::Object *> problemsAt(const lsp::URIForFile &File,
                                               lsp::Range Asked) const {
    std::vector<const json::Object *> Found;
    if (const json::Array *All = Current.getArray(File.uri()))
      for (const json::Value &Each : *All) {
        lsp::Range Own;
        json::Path::Root Unused;
        if (fromJSON(*Each.getAsObject()->get("range"), Own, Unused) && Own.start <= Asked.end &&
            Asked.start <= Own.end)
          Found.push_back(Each.getAsObject());
      }
    return Found;
  }

  /// The cursor may be anywhere on the line.
  void offerFixes(const lsp::CodeActionParams &Asked, Reply Answer) {
    json::Array Actions;
    for (const json::Object *Each :
         problemsAt(Asked.textDocument.uri,
                    {{Asked.range.start.line, 0}, {Asked.range.end.line, INT_MAX}}))
      if (const json::Value *Fix = Each->get("data"))
        Actions.push_back(*Fix);
    Answer(std::move(Actions));
  }

  void explain(const lsp::TextDocumentPositionParams &Asked, Reply Answer) {
    for (const json::Object *Each : problemsAt(Asked.textDocument.uri, lsp::Range(Asked.position)))
      if (const llvm::StringRef Page = pageOf(Each->getString("code").value_or("")); !Page.empty())
        return Answer(
            json::Object{{"contents", json::Object{{"kind", "markdown"}, {"value", Page}}}});
    Answer(nullptr);
  }

  /// The same complaint is not made twice in a row.
  void complain(const std::string &Text) {
    constexpr int AsError = 1;
    if (std::exchange(Complaint, Text) != Text)
      Transport.notify("window/showMessage",
                       json::Object{{"type", AsError}, {"message", "cl-lint: " + Text}});
  }

  void publish(llvm::StringRef Result) {
    std::optional<json::Value> Found = llvm::expectedToOptional(json::parse(Result));
    Current = Found && Found->getAsObject() ? std::move(*Found->getAsObject()) : json::Object();
    if (Current.empty())
      complain("nothing is checked: " +
               (Found ? Found->getAsString().value_or("") : "the analysis has crashed").str());
    else
      Complaint.clear();
    for (const OpenFile &Each : llvm::make_second_range(Open)) {
      const json::Array *Own = Current.getArray(Each.Uri);
      Transport.notify("textDocument/publishDiagnostics",
                       json::Object{{"uri", Each.Uri},
                                    {"version", Each.Version},
                                    {"diagnostics", Own ? json::Array(*Own) : json::Array()}});
    }
  }

  void awaitInput() override {
    for (;;) {
      if (Due && *Due <= Clock::now()) {
        Due.reset();
        Running.emplace([&] { return llvm::formatv("{0}", findProblems(Given, Open)).str(); });
      }
      pollfd Sources[] = {{STDIN_FILENO, POLLIN, 0},
                          {Running ? Running->descriptor() : -1, POLLIN, 0}};
      const auto Left =
          std::chrono::ceil<std::chrono::milliseconds>(Due.value_or(Clock::now()) - Clock::now());
      poll(Sources, std::size(Sources), Due ? std::max<int>(Left.count(), 0) : -1);
      if (Sources[0].revents)
        return;
      if (Sources[1].revents && !Running->advance()) {
        publish(Running->result());
        Running.reset();
      }
    }
  }

  void refuse(json::Value Id, lsp::ErrorCode Code, const std::string &Why) override {
    Transport.reply(std::move(Id), llvm::make_error<lsp::LSPError>(Why, Code));
  }

  std::optional<lsp::ErrorCode> objection(llvm::StringRef Method) const override {
    if (Method == "exit" || Now == (Method == "initialize" ? Starting : Serving))
      return std::nullopt;
    return Now == Starting ? lsp::ErrorCode::ServerNotInitialized : lsp::ErrorCode::InvalidRequest;
  }

  const Options &Given;
  lsp::JSONTransport Transport{std::make_unique<Inbox>(static_cast<Inbox::Owner &>(*this)),
                               llvm::outs()};
  lsp::MessageHandler Handler{Transport};
  Stage Now = Starting;
  OpenFiles Open;
  std::optional<Clock::time_point> Due;
  std::optional<Background> Running;
  /// The last results, by URI, for as long as no text has changed.
  json::Object Current;
  std::string Complaint;
};

} // namespace

llvm::Error serve(const Options &Given) { return Server(Given).run(); }

} // namespace cllint::tool
#else
llvm::Error cllint::tool::serve(const Options &) {
  return failure("this cl-lint has no language server, which needs a build with LLVM 22");
}
#endif
