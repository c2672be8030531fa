coproc cat
time -p a | b
! { a; } | b
! (a) && ! [[ b ]] || ! ((c))
a() if b; then c; fi
a-b.c() [[ -n $1 ]]
ns::f() { :; } >out 2>&1
function g () ( : )
function h
{ a & b & }
if a; b; then c & elif { d; }; then (e); else f; fi
until a; b & do :; done 2>&1 | c
for a in do done; do :; done
for ((;;)) { break; }
for ((i=0, j=1; ; i++, j--)); do :; done
select a; do :; done
case in in (in|esac) ;; a) (b) ;; @(c|d)|!(e)) f & ;; esac >out
case $(a) in 'b'*) ;& ?) ;;& *) { :; } esac
( (a); (b) ) & { { c; }; }
x=$(case a in (b) c;; esac) y=$(a &)
