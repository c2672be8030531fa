/*
   Package docs is indented.

   Old Style Heading

   Text after it.
     * star
     * list
*/
package docs

//No space, ``quoted'' text and a [link].
//
//
// [link]: https://example.org
// #  Heading
//   1) first
//
//   2) second
//      continued
//  + plus
//  • dot
func A() {}

//go:noinline
// B has code:
//    if x {
//        y( )
//
//    }
// and a list:
// - flush
// - left
//nolint:all
func B() {}

/** Starred.
 * Second.
 */
var C int

//
type (
	//   D is inside.
	//	 - item
	D int
)

// E ends in code.
//
//	E()
//
const E = 1
