const view = html`
  <my-panel .itemCount=${count} @click="${(e) => pick(e)}" ?hidden=${!open}>
    <h1 class="title  ${kind}">Hello,   <b>${user.name}</b>!</h1>
    <ul>${items.map((i) => html`<li id='row-${i.id}'>${i.label}</li>`)}</ul>
    <!-- the form -->
    <input type=text disabled><BR>
    <pre>
  kept   as is</pre>
  </my-panel>
`;
const page = /* HTML */ `<style>.topBar{color:${ink}}</style><p>a &amp; b</p>`;
html`<${Card} title=${t}>text</${Card}>`;
html`<svg viewBox="0 0 8 8"><linearGradient id="g" /></svg>`;
html`<span style="color:red;top:${y}px">\`a\`</span><span>b</span> `;
html`<script>let n=1</script>`;
html``;
