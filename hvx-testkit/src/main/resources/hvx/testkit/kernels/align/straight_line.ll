; bytes: out=1024 a=1024 b=1024
; No loop: eight adjacent vectors per base.
source_filename = "align/straight_line.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) initializes((0, 1024)) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2) local_unnamed_addr #0 {
  %4 = load <128 x i8>, ptr %1, align 1, !tbaa !6
  %5 = load <128 x i8>, ptr %2, align 1, !tbaa !6
  %6 = and <128 x i8> %5, %4
  store <128 x i8> %6, ptr %0, align 1, !tbaa !6
  %7 = getelementptr inbounds nuw i8, ptr %1, i32 128
  %8 = load <128 x i8>, ptr %7, align 1, !tbaa !6
  %9 = getelementptr inbounds nuw i8, ptr %2, i32 128
  %10 = load <128 x i8>, ptr %9, align 1, !tbaa !6
  %11 = and <128 x i8> %10, %8
  %12 = getelementptr inbounds nuw i8, ptr %0, i32 128
  store <128 x i8> %11, ptr %12, align 1, !tbaa !6
  %13 = getelementptr inbounds nuw i8, ptr %1, i32 256
  %14 = load <128 x i8>, ptr %13, align 1, !tbaa !6
  %15 = getelementptr inbounds nuw i8, ptr %2, i32 256
  %16 = load <128 x i8>, ptr %15, align 1, !tbaa !6
  %17 = and <128 x i8> %16, %14
  %18 = getelementptr inbounds nuw i8, ptr %0, i32 256
  store <128 x i8> %17, ptr %18, align 1, !tbaa !6
  %19 = getelementptr inbounds nuw i8, ptr %1, i32 384
  %20 = load <128 x i8>, ptr %19, align 1, !tbaa !6
  %21 = getelementptr inbounds nuw i8, ptr %2, i32 384
  %22 = load <128 x i8>, ptr %21, align 1, !tbaa !6
  %23 = and <128 x i8> %22, %20
  %24 = getelementptr inbounds nuw i8, ptr %0, i32 384
  store <128 x i8> %23, ptr %24, align 1, !tbaa !6
  %25 = getelementptr inbounds nuw i8, ptr %1, i32 512
  %26 = load <128 x i8>, ptr %25, align 1, !tbaa !6
  %27 = getelementptr inbounds nuw i8, ptr %2, i32 512
  %28 = load <128 x i8>, ptr %27, align 1, !tbaa !6
  %29 = and <128 x i8> %28, %26
  %30 = getelementptr inbounds nuw i8, ptr %0, i32 512
  store <128 x i8> %29, ptr %30, align 1, !tbaa !6
  %31 = getelementptr inbounds nuw i8, ptr %1, i32 640
  %32 = load <128 x i8>, ptr %31, align 1, !tbaa !6
  %33 = getelementptr inbounds nuw i8, ptr %2, i32 640
  %34 = load <128 x i8>, ptr %33, align 1, !tbaa !6
  %35 = and <128 x i8> %34, %32
  %36 = getelementptr inbounds nuw i8, ptr %0, i32 640
  store <128 x i8> %35, ptr %36, align 1, !tbaa !6
  %37 = getelementptr inbounds nuw i8, ptr %1, i32 768
  %38 = load <128 x i8>, ptr %37, align 1, !tbaa !6
  %39 = getelementptr inbounds nuw i8, ptr %2, i32 768
  %40 = load <128 x i8>, ptr %39, align 1, !tbaa !6
  %41 = and <128 x i8> %40, %38
  %42 = getelementptr inbounds nuw i8, ptr %0, i32 768
  store <128 x i8> %41, ptr %42, align 1, !tbaa !6
  %43 = getelementptr inbounds nuw i8, ptr %1, i32 896
  %44 = load <128 x i8>, ptr %43, align 1, !tbaa !6
  %45 = getelementptr inbounds nuw i8, ptr %2, i32 896
  %46 = load <128 x i8>, ptr %45, align 1, !tbaa !6
  %47 = and <128 x i8> %46, %44
  %48 = getelementptr inbounds nuw i8, ptr %0, i32 896
  store <128 x i8> %47, ptr %48, align 1, !tbaa !6
  ret void
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
