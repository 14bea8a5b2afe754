<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.dtlab.dtlab</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only AND Apache-2.0 AND OFL-1.1 AND LPPL-1.3c</project_license>
  <name>dtlab</name>
  <summary>See how simulations step through time</summary>
  <summary xml:lang="zh-CN">看清模拟如何一步步推进时间</summary>
  <description>
    <p>Guided lessons show how physics simulations step through time, with live phase-space and energy charts for each integrator. Every number in a lesson is measured from the simulation.</p>
    <p xml:lang="zh-CN">循序渐进的课程带你看清物理模拟如何推进时间，每种积分器都配有实时的相图和能量图。课程中的每个数字都由模拟实测得出。</p>
    <p>A lab runs any equation, and a scene of boxes and cloth shows real engine bugs beside a checklist that finds them. Present it in a lecture, or export its charts as PNG, SVG or PDF.</p>
    <p xml:lang="zh-CN">你可以在实验室里运行任意方程，也可以在箱子和布料的场景中观察真实的引擎故障，并用检查清单找出原因。它可用于课堂演示，图表可导出为 PNG、SVG 或 PDF。</p>
  </description>
  <launchable type="desktop-id">dtlab.desktop</launchable>
  <provides>
    <binary>dtlab</binary>
    <mediatype>application/x-dtlab+toml</mediatype>
    <mediatype>application/x-dtlab-recording</mediatype>
  </provides>
  <developer_name>The dtlab developers</developer_name>
  <content_rating type="oars-1.1"/>
</component>
