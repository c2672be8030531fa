const notice = (count: number): JSX.Element => (
  <p title='say "when"' lang="en">
    There are <b>{count as number}</b> jars &amp; lids,{" "}
    <a href={`/shelf/${shelf!.id}`}>all on the top shelf</a>. Take one, and write
    your name on the list by the door.

    <br />
    {"<T>"} is only text here&nbsp;too.
  </p>
);
