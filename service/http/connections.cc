#include "service/http/connections.h"

#include <fcntl.h>
#include <httplib.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include <array>
#include <future>
#include <list>

#include "service/http/framing.h"
#include "service/system/stop.h"

namespace fuzzd {
namespace {

constexpr size_t kThreads = 32;
constexpr size_t kMaxConnections = 256;  // Of the usual 1,024 descriptors, the sweep needs most.
constexpr size_t kMaxUnsentBytes = 64 << 20;
constexpr int kAcceptsPerRound = 16;  // So that each is read many times before it is the oldest.
constexpr int kPollMilliseconds = 100;
constexpr Seconds kRequestTime(10);
constexpr Seconds kStallTime(30);
constexpr Seconds kLingerTime(2);
constexpr Seconds kRestWithoutDescriptors(0.01);

bool WouldBlock() { return errno == EAGAIN || errno == EINTR; }

class Connection {
 public:
  // Starts to answer a whole request.
  using Start = std::function<std::future<RawReply>(std::string)>;

  Connection(Descriptor socket, const Responder& responder, const Start& start)
      : socket_(std::move(socket)), responder_(responder), start_(start) {}

  bool is_closed() const { return phase_ == Phase::kClosed; }
  bool is_answering() const { return phase_ == Phase::kAnswering; }
  bool is_sending() const { return phase_ == Phase::kSending; }
  bool waits_for_client() const { return !is_closed() && !is_answering(); }
  Clock::time_point since() const { return since_; }
  size_t reply_size() const { return reply_.bytes.size(); }

  pollfd Wait() const {
    return {is_answering() ? -1 : socket_.get(),
            static_cast<int16_t>(is_sending() ? POLLOUT : POLLIN)};
  }

  void Step(bool is_ready) {
    if (is_answering()) {
      if (answer_.wait_for(Seconds(0)) == std::future_status::ready) StartReply(answer_.get());
    } else if (is_ready) {
      is_sending() ? Send() : Receive();
    }
    if (waits_for_client() && Since(since_) > Patience()) GiveUp();
  }

  void Close() {
    phase_ = Phase::kClosed;
    socket_ = Descriptor();
    reply_ = {};
  }

 private:
  // It lingers, as closing a socket with unread bytes may cost the client the reply.
  enum class Phase : uint8_t { kIdle, kReceiving, kAnswering, kSending, kLingering, kClosed };

  void Enter(Phase phase) {
    phase_ = phase;
    since_ = Clock::now();
  }

  Seconds Patience() const {
    if (phase_ == Phase::kIdle) return Seconds(kIdleSeconds);
    if (phase_ == Phase::kReceiving) return kRequestTime;
    return is_sending() ? kStallTime : kLingerTime;
  }

  void GiveUp() {
    if (phase_ == Phase::kReceiving) {
      Refuse(Refusal(408, "a request must arrive within " + FormatDuration(kRequestTime)));
    } else {
      Close();
    }
  }

  void Refuse(const Refusal& refusal) { StartReply({responder_.refuse(refusal), true}); }

  void Receive() {
    std::array<char, 16 << 10> buffer{};
    const ssize_t size = recv(socket_.get(), buffer.data(), buffer.size(), 0);
    if (size == 0 || (size < 0 && !WouldBlock())) Close();
    if (size <= 0 || phase_ == Phase::kLingering) return;
    if (phase_ == Phase::kIdle) Enter(Phase::kReceiving);
    received_.append(buffer.data(), size);
    TakeRequest();
  }

  void TakeRequest() {
    const bool had_head = frame_.has_value();
    try {
      if (!had_head) frame_ = FrameRequest(received_);
    } catch (const Refusal& refusal) {
      Refuse(refusal);
      return;
    }
    if (!frame_) return;
    if (received_.size() >= frame_->size) {
      answer_ = start_(received_.substr(0, frame_->size));
      received_.erase(0, frame_->size);
      frame_.reset();
      Enter(Phase::kAnswering);
    } else if (!had_head && frame_->expects_continue) {
      constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
      if (send(socket_.get(), kContinue.data(), kContinue.size(), MSG_NOSIGNAL) !=
          std::ssize(kContinue))
        Close();
    }
  }

  void StartReply(RawReply reply) {
    reply_ = std::move(reply);
    sent_ = 0;
    Enter(Phase::kSending);
  }

  void Send() {
    const ssize_t size =
        send(socket_.get(), reply_.bytes.data() + sent_, reply_size() - sent_, MSG_NOSIGNAL);
    if (size < 0) {
      if (!WouldBlock()) Close();
      return;
    }
    sent_ += size;
    if (sent_ < reply_size()) {
      Enter(Phase::kSending);
    } else if (std::exchange(reply_, {}).is_last) {
      shutdown(socket_.get(), SHUT_WR);
      Enter(Phase::kLingering);
    } else {
      Enter(received_.empty() ? Phase::kIdle : Phase::kReceiving);
      TakeRequest();
    }
  }

  Descriptor socket_;
  const Responder& responder_;
  const Start& start_;
  Phase phase_ = Phase::kIdle;
  Clock::time_point since_ = Clock::now();
  std::string received_;
  std::optional<RequestFrame> frame_;
  std::future<RawReply> answer_;
  RawReply reply_;
  size_t sent_ = 0;
};

class ConnectionLoop {
 public:
  ConnectionLoop(Descriptor listener, const Responder& responder)
      : listener_(std::move(listener)), responder_(responder) {}
  ConnectionLoop(const ConnectionLoop&) = delete;
  ConnectionLoop& operator=(const ConnectionLoop&) = delete;
  ~ConnectionLoop() { threads_.shutdown(); }

  void Run() {
    if (!answered_.is_open() || fcntl(listener_.get(), F_SETFL, O_NONBLOCK) != 0)
      FailWithErrno("wait for", "connections");
    while (!Stop::Signalled()) Round();
    listener_ = Descriptor();
    for (Clock::time_point end = After(kLingerTime); !connections_.empty(); Round()) {
      for (Connection& one : connections_) {
        if (one.is_answering()) {
          end = After(kLingerTime);
        } else if (!one.is_sending() || Clock::now() > end) {
          one.Close();
        }
      }
    }
  }

 private:
  void Round() {
    std::vector<pollfd> waits = {{HasRoom() ? listener_.get() : -1, POLLIN},
                                 {answered_.get(), POLLIN}};
    for (const Connection& one : connections_) waits.push_back(one.Wait());
    poll(waits.data(), waits.size(),
         connections_.empty() && !listener_.is_open() ? 0 : kPollMilliseconds);
    if (eventfd_t count = 0; waits[1].revents != 0) eventfd_read(answered_.get(), &count);
    for (size_t index = 2; Connection & one : connections_) one.Step(waits[index++].revents != 0);
    BoundUnsent();
    connections_.remove_if(std::mem_fn(&Connection::is_closed));
    for (int i = 0; waits[0].revents != 0 && i < kAcceptsPerRound && HasRoom() && Accept();) ++i;
  }

  bool HasRoom() const {
    return connections_.size() < kMaxConnections ||
           std::ranges::any_of(connections_, &Connection::waits_for_client);
  }

  bool Accept() {
    Descriptor socket(accept4(listener_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    const bool is_accepted = socket.is_open();
    const bool lacks_descriptors = !is_accepted && (errno == EMFILE || errno == ENFILE);
    if (lacks_descriptors || (is_accepted && connections_.size() >= kMaxConnections)) {
      CloseOldest(&Connection::waits_for_client);
      connections_.remove_if(std::mem_fn(&Connection::is_closed));
    }
    if (lacks_descriptors) Stop::Sleep(kRestWithoutDescriptors);
    if (is_accepted) connections_.emplace_back(std::move(socket), responder_, start_);
    return is_accepted;
  }

  // One reply may be of any size.
  void BoundUnsent() {
    size_t total = 0;
    for (const Connection& one : connections_) total += one.reply_size();
    while (total > kMaxUnsentBytes &&
           std::ranges::count_if(connections_, &Connection::is_sending) > 1)
      total -= CloseOldest(&Connection::is_sending);
  }

  // Returns the size of the reply that it held.
  size_t CloseOldest(bool (Connection::*qualifies)() const) {
    Connection* oldest = nullptr;
    for (Connection& one : connections_) {
      if ((one.*qualifies)() && (oldest == nullptr || one.since() < oldest->since())) oldest = &one;
    }
    if (oldest == nullptr) return 0;
    const size_t size = oldest->reply_size();
    oldest->Close();
    return size;
  }

  std::future<RawReply> StartAnswer(std::string request) {
    const auto reply = std::make_shared<std::promise<RawReply>>();
    std::future<RawReply> future = reply->get_future();
    threads_.enqueue([this, reply, request = std::move(request)] {
      reply->set_value(responder_.answer(request));
      eventfd_write(answered_.get(), 1);
    });
    return future;
  }

  Descriptor listener_;
  const Responder& responder_;
  const Descriptor answered_{eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)};
  const Connection::Start start_ = std::bind_front(&ConnectionLoop::StartAnswer, this);
  std::list<Connection> connections_;
  httplib::ThreadPool threads_{kThreads};
};

}  // namespace

void ServeConnections(Descriptor listener, const Responder& responder) {
  ConnectionLoop(std::move(listener), responder).Run();
}

}  // namespace fuzzd
