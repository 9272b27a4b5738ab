; bytes: out=n//128*128 a=n//128*128 b=n//128*128
; A masked load and a masked store under a mask that depends on the data.
source_filename = "hazards/keyed_copy.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp slt i32 %3, 128
  br i1 %5, label %6, label %7

6:
  ret void

7:
  %8 = phi i32 [ %16, %7 ], [ 128, %4 ]
  %9 = phi i32 [ %8, %7 ], [ 0, %4 ]
  %10 = getelementptr inbounds nuw i8, ptr %2, i32 %9
  %11 = load <128 x i8>, ptr %10, align 1, !tbaa !6
  %12 = icmp ugt <128 x i8> %11, splat (i8 100)
  %13 = getelementptr inbounds nuw i8, ptr %1, i32 %9
  %14 = tail call <128 x i8> @llvm.masked.load.v128i8.p0(ptr align 1 %13, <128 x i1> %12, <128 x i8> poison)
  %15 = getelementptr inbounds nuw i8, ptr %0, i32 %9
  tail call void @llvm.masked.store.v128i8.p0(<128 x i8> %14, ptr align 1 %15, <128 x i1> %12)
  %16 = add nuw nsw i32 %8, 128
  %17 = icmp sgt i32 %16, %3
  br i1 %17, label %6, label %7, !llvm.loop !7
}

declare <128 x i8> @llvm.masked.load.v128i8.p0(ptr captures(none), <128 x i1>, <128 x i8>) #1

declare void @llvm.masked.store.v128i8.p0(<128 x i8>, ptr captures(none), <128 x i1>) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
