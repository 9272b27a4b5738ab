; run: align
; remark: case.ll:4:3 (copy.c:7:12): load
define void @f(ptr %out, ptr %a) !dbg !3 {
  %x = load <32 x i32>, ptr %a, align 1, !dbg !4
  store <32 x i32> %x, ptr %out, align 1, !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "copy.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 5, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 12, scope: !3)
