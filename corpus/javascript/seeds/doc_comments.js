/*!
   * Tide tables, v2
 */
/**
* Untidy stars.  
     * @param {string} name - who
  @returns {void}
*/
function greet(name) {}

/** @typedef {{ a: number }} Row *//** @typedef {Row[]} Rows */

/***
 * Three stars.
 *
 *     indented(example)
 **/
const row = /** @type {Row} */ (load());
const size = /** @type {Rows} */ (/** @type {*} */ (rows)).length;
use(/** @satisfies {Row} */ ({ a: 1 }), /* strict= */ true);
const made = /*#__PURE__*/ make();
class Gauge {
	/**
	 * Tabs.
	 */
	read() {}
      /** Too deep.
       */
  level = 0;
}
/**/
