<?xml version="1.0" encoding="UTF-8"?>
<!--
  The files that a double click opens in dtlab. It also reads any TOML, CSV, PNG and SVG, but the desktop entry must not
  list those types: a program that lists one becomes its default wherever no other has been chosen.
-->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Known by its first line alone, because other programs' files end in .rec too. -->
  <mime-type type="application/x-dtlab-recording">
    <comment>dtlab recording</comment>
    <comment xml:lang="zh_CN">dtlab 录制文件</comment>
    <sub-class-of type="text/plain"/>
    <icon name="dtlab"/>
    <magic priority="60">
      <match type="string" offset="0" value="# dtlab recording"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-dtlab+toml">
    <comment>dtlab experiment or talk</comment>
    <comment xml:lang="zh_CN">dtlab 实验或讲稿</comment>
    <sub-class-of type="application/toml"/>
    <icon name="dtlab"/>
    <glob pattern="*.dtlab.toml" weight="60"/>
    <!-- This weighs less than TOML's own pattern, so it counts only for a file that also starts as dtlab saves one. -->
    <glob pattern="*.toml" weight="10"/>
    <magic priority="60">
      <match type="string" offset="0" value="format = 1\n">
        <match type="string" offset="10:4000" value="\ndt = "/>
        <match type="string" offset="10:4000" value="\n[[slide]]"/>
      </match>
    </magic>
  </mime-type>

  <!-- Older desktops lack this type. Without it, the pattern above would be the only one, and take every TOML file. -->
  <mime-type type="application/toml">
    <comment>TOML document</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.toml"/>
  </mime-type>
</mime-info>
