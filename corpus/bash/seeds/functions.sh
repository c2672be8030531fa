# Prints a greeting.
greet() { echo "hello $1"; }
spaced ( )
{
    local name=$1 count
    local -r fixed="x"

    return 0
}
function keyword { :; }
function both() {
  inner() { echo "$@"; }
  inner "$#" # the count
} 2>/dev/null
isolated() (
  cd . && pwd
)
( echo one; echo two )
( (echo nested) )
{ echo one
  echo two; } | cat
{
  ( : )
} &
