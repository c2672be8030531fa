useEffect(() => {}, []);
useEffect(() => {
  const id = start();
  return () => stop(id);
}, [props.source, props.interval, props.onTick, settings?.enabled, items[0]]);
useLayoutEffect(async () => { await draw() }, [a + b, f(c)]);
useImperativeHandle(ref, () => { return { focus } }, [focus]);
const value = useMemo(() => compute(a, b), [a, b]);
const onKey = useCallback((event) => { press(event.key) }, [press]);
const [selectedRowIdentifiers, setSelectedRowIdentifiers] = useState(() => []);
const select = createSelector([getA, getB], (a, b) => a + b);
export default connect(mapState, mapDispatch)(memo(function View() {}));
list.reduce((all, x) => { all.push(x) }, []);
list.reduce(function (all, x) { return all }, a ? b : {});
plot("line", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]);
merge({ a: 1 }, { b: 2 });
send(

  first,

  () => {}
);
