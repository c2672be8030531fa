<a title='say "hi"' alt="it's" id={'x'} rel={"a'b"} lang={`en`} dir="&quot;&apos;" />;
<a data-id="1" aria-label="" on:click={run} {...a} {...(b || c)} {...{ d }} />;
<a icon=<Icon /> empty=<></> list={[1, 2]} map={{}} fn={function () {}} />;
<a className="one
     two" />;
<self.View render={() => <b />} when={a ? <b /> : null} wait={await c} />;
<ui.form.Field validate={async (value) => { await check(value) }}>x</ui.form.Field>;
<my-element part={on && "on"} css={css`color:red`} pair={(a, b)}></my-element>;
<x:y></x:y>;
<style jsx>{`.navBar{top:${top}px}`}</style>;
<a
  // why
  b /* and */ c
/>;
(<a />).props; (<a />) < b; use(<a />, [<b key="1" />, <></>], { c: <c /> });
