struct Error { Error(const char *, int = 0); };
void risky() noexcept(false);
void legacy() throw();
void safe() noexcept(noexcept(risky()));

int attempt(int n)
{
    try { risky(); } catch (...) {}
    try {
        if (n < 0) throw Error("negative");
        throw Error("the value is outside of the range that was agreed on", n);
    } catch (const Error &e) {
        throw; // let the caller decide
    }
    catch (int)
    {
        throw (n +
               1);
    }
    return 0;
}

struct Guard {
    int id;
    Guard() try : id(attempt(1)) {
    } catch (...) { }
};
