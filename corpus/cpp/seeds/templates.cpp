template <typename T> struct Box { T value; };
template<class T, int N = 4, typename U = Box<T>>
struct Array {};
template <
    typename Key, // must be ordered
    template <typename> class Holder = Box,
    bool Sorted = (3 > 2)
>
class Table;

template <> struct Box<void> { };
template <typename T>
struct Box<T*> {
    template <typename U> U as() const;
    template <typename U> struct Rebind { using type = U; };
};
template <class T> void reset(T) {}
template void reset<int>(int);
template <typename T> constexpr T zero = T();

template <typename T>
template <typename U>
U Box<T*>::as() const { return zero<U>; }

Array<Box<Box<unsigned long long>>, (16 >> 1), Box<Box<const char *> > > nested;
Array<int,
      2> small;

template <class T> auto convert(T box) -> typename T::template Rebind<int>::type
{
    typename T::size_type n = box.template as<int>();
    return Box<int *>{}.as<long>() + n;
}
