const Button = styled.button`
  color:${(p) => p.color};
  margin : 0 ${gap}px -${gap}px;
  ${mixin};
  &:hover,&.isActive>${Icon}{background:#FFF;opacity:.50}
  @media (min-width:${sizes.md}){ padding:0 }
  ${side}-width: 1PX;
`;
const Link = styled(Base).attrs({ role: "link" })`
  ${(p) => p.on && css`font-weight:bold;`}

  /* the arrow */
  &::after { content: '\\2192'; }
`;
const spin = keyframes`from{opacity:0} 50%{opacity:${half}} TO{opacity:1}`;
createGlobalStyle`
  html,BODY,#appRoot{--mainColor:RED;font-family:'Open Sans',serif}
  a[target=_blank] .${name} { background: url(${image}) !important }
`;
css``; css` `;
css.global`.navBar{top:calc(1px+2px)}`;
