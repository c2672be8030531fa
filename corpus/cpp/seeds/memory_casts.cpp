void *operator new(unsigned long, void *where) noexcept;
struct Node { Node(int = 0); virtual ~Node(); int size; int get(int); };
struct Leaf : Node {};
int Node::*member = &Node::size;
typedef int *Cursor, (*Getter)(Node &);

decltype(auto) manage(void *raw, const Node &fixed, int n)
{
    Node *a = new Node, *b = new Node(1), *c = ::new (raw) Node{ 2 };
    auto rows = new int[n][4];
    auto list = new int[3] {
        1, 2,
        3,
    };
    Leaf *leaf = dynamic_cast<Leaf*>(const_cast<Node *>(&fixed + (n - 1) * 20));
    long bits = reinterpret_cast<long>(
        raw
    ) + long(n) + (long)n;
    decltype(n) copy = (*a).*member + sizeof(Node) + alignof(Node) + sizeof n;
    c->~Node();
    delete a; delete (b);
    delete [] rows;
    ::delete[] list;
    return leaf != nullptr;
}
