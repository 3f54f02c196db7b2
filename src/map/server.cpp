#include "map/server.h"

#include <httplib.h>

#include <random>

#include "io/text/messages.h"
#include "map/lookups.h"
#include "map/page_files.h"
#include "map/searches.h"
#include "platform/desktop.h"
#include "run/ticker.h"

namespace slime::map {
namespace {

using HttpRequest = httplib::Request;
using HttpResponse = httplib::Response;

constexpr i64 kMostBodyBytes = i64{4} << 20;

enum HttpStatus : u16 {
    kBadRequest = 400,
    kForbidden = 403,
    kNotFound = 404,
    kTooLarge = 413,
    kTooManyRequests = 429,
};

std::string newToken() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

// It takes as long wherever they differ.
bool isSameSecret(std::string_view given, std::string_view secret) {
    if (given.size() != secret.size()) return false;
    int difference = 0;
    for (size_t i = 0; i < given.size(); ++i) difference |= given[i] ^ secret[i];
    return difference == 0;
}

// Through a provider, since the library would otherwise spend longer packing it than sending it.
void sendBody(HttpResponse& response, std::string body, const char* type) {
    const size_t size = body.size();
    response.set_content_provider(
        size, type,
        [body = std::move(body)](size_t offset, size_t length, httplib::DataSink& sink) {
            return offset <= body.size() && length <= body.size() - offset &&
                   sink.write(&body[offset], length);
        });
}

void sendJson(HttpResponse& response, const Json& json) {
    sendBody(response, jsonLine(json), "application/json");
}

void refuse(HttpResponse& response, HttpStatus status, std::string_view why) {
    response.status = status;
    sendJson(response, {{"error", why}});
}

const char* contentTypeOf(std::string_view name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

// Before the library reads any of it, which it would do without a limit if it came packed or in
// chunks.
httplib::Server::HandlerResponse refuseLargeBody(const HttpRequest& request,
                                                 HttpResponse& response) {
    const i64 length = asPlainInteger(request.get_header_value("Content-Length")).value_or(-1);
    const bool isBounded =
        request.method == "GET" || request.method == "HEAD" ||
        (length >= 0 && length <= kMostBodyBytes && !request.has_header("Transfer-Encoding") &&
         !request.has_header("Content-Encoding"));
    if (isBounded) return httplib::Server::HandlerResponse::Unhandled;
    refuse(response, kTooLarge,
           fmt::format("a request has a stated length of at most {} MiB, and is not packed",
                       kMostBodyBytes >> 20));
    return httplib::Server::HandlerResponse::Handled;
}

class MapServer {
public:
    explicit MapServer(const MapSettings& settings)
        : shelf_(settings.user), searches_(settings.devices) {
        if (settings.save) fragment_ = "&save=" + shelf_.addGiven(*settings.save);
        for (const auto& [name, value] : settings.fields)
            fragment_ += fmt::format("&{}={}", name, value);
        if (!fragment_.empty()) fragment_.front() = '#';
        configure();
        addRoutes();
        port_ = settings.port == 0 ? http_.bind_to_any_port(kLoopback) : settings.port;
        if (port_ < 0 || (settings.port != 0 && !http_.bind_to_port(kLoopback, port_)))
            fail(
                "cannot listen on port {}, which is taken or reserved: choose another, or leave "
                "out --port",
                settings.port);
    }

    std::string address() const {
        return fmt::format("http://{}:{}/?token={}{}", kLoopback, port_, token_, fragment_);
    }

    void serveUntil(const std::atomic<bool>& isInterrupted) {
        const Ticker watcher([&] {
            if (!isInterrupted) return;
            searches_.stopAll();
            http_.stop();
        });
        http_.listen_after_bind();
    }

private:
    static constexpr const char* kLoopback = "127.0.0.1";

    void configure() {
        constexpr size_t kConnectionsAtOnce = 24;
        http_.new_task_queue = [] { return new httplib::ThreadPool(kConnectionsAtOnce); };
        // The library's own options would let a second program share the port.
        http_.set_socket_options([](socket_t socket) { allowQuickRestart(socket); });
        // A body that was refused is then never taken for the next request.
        http_.set_keep_alive_max_count(1);
        // A browser opens connections that it never uses, and each delays the end by this much.
        http_.set_keep_alive_timeout(1);
        http_.set_tcp_nodelay(true);
        http_.set_pre_routing_handler(refuseLargeBody);
        http_.set_default_headers({{"Content-Security-Policy",
                                    "default-src 'none'; script-src 'self'; style-src 'self'; "
                                    "img-src 'self'; connect-src 'self'; "
                                    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                                   {"Cross-Origin-Resource-Policy", "same-origin"},
                                   {"Referrer-Policy", "no-referrer"},
                                   {"X-Content-Type-Options", "nosniff"},
                                   {"Cache-Control", "no-store"}});
    }

    // A site can make its own name lead here, but its requests then have that name.
    bool isFromOurPage(const HttpRequest& request) const {
        const std::string host = request.get_header_value("Host");
        const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
        return (host == kLoopback + port || host == "localhost" + port) &&
               (!request.has_header("Origin") ||
                request.get_header_value("Origin") == "http://" + host);
    }

    void addData(const std::string& name, httplib::Server::Handler handler) {
        http_.Post("/api/" + name, [this, handler = std::move(handler)](const HttpRequest& request,
                                                                        HttpResponse& response) {
            if (!isFromOurPage(request) ||
                !isSameSecret(request.get_header_value("X-Token"), token_))
                return refuse(
                    response, kForbidden,
                    "this address is out of date: open the one that the program has printed");
            try {
                handler(request, response);
            } catch (const Busy& error) {
                refuse(response, kTooManyRequests, error.what());
            } catch (const std::exception& error) {
                refuse(response, kBadRequest, error.what());
            }
        });
    }

    void addLookup(const std::string& name, std::function<Json(Form&)> lookUp) {
        addData(name, [this, lookUp = std::move(lookUp)](const HttpRequest& request,
                                                         HttpResponse& response) {
            Form form(request.body, shelf_);
            sendJson(response, lookUp(form));
        });
    }

    void sendFile(const HttpRequest& request, HttpResponse& response) const {
        if (!isFromOurPage(request))
            return refuse(response, kForbidden, "that is not this server's name");
        const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
        const auto file = std::ranges::find(pageFiles(), name, &PageFile::name);
        if (file == pageFiles().end()) return refuse(response, kNotFound, "there is no such page");
        sendBody(response, std::string(file->text), contentTypeOf(name));
    }

    // A line of JSON five times a second. Once one cannot be written, the page has gone, and the
    // search goes with the response.
    void sendSearch(const HttpRequest& request, HttpResponse& response) {
        Form form(request.body, shelf_);
        response.set_chunked_content_provider(
            "application/x-ndjson", [search = searches_.start(form.text("id"), questionOf(form))](
                                        size_t /*offset*/, httplib::DataSink& sink) {
                const Json news = search->nextNews();
                const std::string line = jsonLine(news);
                if (!sink.write(line.data(), line.size())) return false;
                if (news.contains("end") || news.contains("error")) sink.done();
                return true;
            });
    }

    // The body is level.dat, whose length the query has, and then the file with the seed, if any.
    void takeDroppedSave(const HttpRequest& request, HttpResponse& response) {
        const std::string_view body = request.body;
        const auto length =
            size_t(integerOption("level", request.get_param_value("level"), 0, std::ssize(body)));
        sendJson(response,
                 {{"id", shelf_.addDropped(body.substr(0, length), body.substr(length))}});
    }

    void addRoutes() {
        http_.Get("/[a-z_.]{0,40}", std::bind_front(&MapServer::sendFile, this));
        addLookup("world", worldFacts);
        addLookup("plan", farmPlan);
        addLookup("place", placeInText);
        addLookup("chunks", observedChunks);
        addLookup("shipped", shippedRows);
        addLookup("saves", [this](Form& /*form*/) { return shelf_.list(); });
        addLookup("device", [this](Form& /*form*/) { return searches_.describeDevice(); });
        addLookup("stop",
                  [this](Form& form) { return searches_.stop(form.text("id")), Json::object(); });
        addData("search", std::bind_front(&MapServer::sendSearch, this));
        addData("drop", std::bind_front(&MapServer::takeDroppedSave, this));
        addData("tile", [this](const HttpRequest& request, HttpResponse& response) {
            Form form(request.body, shelf_);
            sendBody(response, tileBytes(form), "application/octet-stream");
        });
    }

    std::string token_ = newToken();
    std::string fragment_;
    int port_ = 0;
    SaveShelf shelf_;
    Searches searches_;
    httplib::Server http_;
};

}  // namespace

void serve(const MapSettings& settings, const std::function<void(const std::string&)>& onListening,
           const std::atomic<bool>& isInterrupted) {
    MapServer server(settings);
    onListening(server.address());
    server.serveUntil(isInterrupted);
}

}  // namespace slime::map
