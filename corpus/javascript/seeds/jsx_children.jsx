<p> </p>;
<p>{" "}</p>;
<p>  two  spaces  </p>;
<p>{" "}{" "}a{' '}<b> b </b> <i>c</i>{""}</p>;
<p>&nbsp;&#169;&#x41; "quoted" it's {"{"}{'>'} {"text"}{`t`}</p>;
<p>{...items}{a}{b} {c}, {d}.</p>;
<p>a<br />b <br /> c<br />
  , d

  <hr />

  - e
</p>;
<p>
  Read the <a href="/terms">terms and conditions</a>, then <b>sign</b>!{" "}
  {count}
  %
</p>;
<p>{a ? <b>yes</b> : c ? <i>maybe</i> : "no"}{a ? undefined : <b />}</p>;
<p>{a || <b />}{a ?? <>none</>}{a && b && <c />}{list?.map((x) => <x.Y />)}</p>;
<p>{
  // nothing
}{<b />}{{ a }.a}</p>;
const either = a ? <><b /><c /></> : <p>one two three four five six seven eight</p>;
