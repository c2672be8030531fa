const empty = <div></div>;
const single = (<br/>);
const fragment = <></>;
const member = <Menu.Item key="a" disabled {...props} />;
const icon = <svg:use xlink:href='#icon' />;
const field = <input type="text" value={value} onChange={(e) => update(e.data)} />;
const card = (
  <Card
    title={"Café"}
    style={{ margin: 0 }}
    header={<Title size={(2)} />}
    className={`card ${kind}`}>
    {/* the body */}
    Fish &amp; chips, <b>twice</b>{" "}
    <i>a week</i>.

    {count} items{}
  </Card
  >
);
render(<App
  debug
/>, root);
