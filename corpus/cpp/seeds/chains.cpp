struct Query {
    Query &where(const char *, int = 0);
    Query &limit(int);
    Query *next();
    int run();
};
struct Stream { template <class T> Stream &operator<<(T); } out;

int build(Query query, int minimum_age, int page_size)
{
    query.where("age", minimum_age).where("active").limit(page_size * 2).run();
    query.where("a")
         .where("b", (1)) // narrow it down
         .next()
         ->limit(/*rows=*/10);
    (query).
        limit(
            query.run()
        ).run( );
    out << "age: " << minimum_age << ", page size: " << page_size << "." << '\n';
    out << "first"
        << (minimum_age << 1)
        << "last\n";
    out <<
        ((page_size));
    return minimum_age * 2 +
           page_size / 3
           - query.run();
}
