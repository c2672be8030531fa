struct A final {
  A() noexcept = default;
  constexpr explicit A(int) noexcept(true) {}
  virtual ~A() override = default;
  void a() const volatile && noexcept;
  auto b() & -> int (*)(int);
  virtual auto c() const -> A & final;
  inline static thread_local int n{1};
  int bits : 4, more{0};
  int (*call)(int) noexcept;
  template <class T> friend struct B;
  template <class T> operator T() &&;
  friend bool operator<(A, A);
  friend A;
  A &operator,(A &);
  A &operator->*(int);
  A &operator>>=(int) = delete;
  bool operator co_await();
  enum class E : int;
  enum F : char {} e;
  union { int i; };
public: private:
};
struct ::ns::C::D : ::E, virtual public B<int> {};
A::operator bool() const { return this->A::n; }
