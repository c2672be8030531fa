macro_rules! empty {}
macro_rules! round ( ($e:expr) => ( $e ); );
macro_rules! square [ [$($t:tt)*] => [ $($t)* ] ];
#[macro_export(local_inner_macros)]
macro_rules! getter {
    ($(#[$m:meta])* $v:vis fn $f:ident<$l:lifetime>() -> $t:ty $b:block) => {
        $(#[$m])* $v fn $f<$l>() -> $t $b
    };
    {$($k:expr => $($v:expr),+);*} => {{ $( $( put($k, $v); )+ )* }};
    ($p:pat_param | $q:pat in $e:expr) => { match $e { $p | $q => true, _ => false } };
    ($s:stmt; $i:item) => { $i $s };
    (impl $t:path) => { impl $t for $crate::Id { const N : u8=1; } };
    ($a:ident . $b:tt += $c:literal) => { let s = "one
  two"; $a.$b+=$c };
    (#$n:ident ::) => {
        macro_rules! $n { () => { 0 } }
    };
}
