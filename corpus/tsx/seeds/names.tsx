const member = <Menu.Item.Icon<Shape> kind="round" />;
const spaced = <svg:use xlink:href="#leaf" data-row-id={7} aria-hidden />;
const words = <Row type="a" as="b" is="c" readonly declare namespace={space} />;
const element = <Slot before=<Dot /> after={<></>} />;
