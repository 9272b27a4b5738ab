; bytes: out=4 a=2*n b=0 align=out:4,a:2
; Argmax of int16 scores: the index of the first greatest.
source_filename = "plain/argmax.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %7, label %33

7:
  %8 = and i32 %3, 7
  %9 = icmp ult i32 %3, 8
  br i1 %9, label %14, label %10

10:
  %11 = and i32 %3, 2147483640
  br label %35

12:
  %13 = icmp eq i32 %8, 0
  br i1 %13, label %33, label %14

14:
  %15 = phi i32 [ 0, %7 ], [ %95, %12 ]
  %16 = phi i32 [ 0, %7 ], [ %94, %12 ]
  %17 = phi i32 [ -32768, %7 ], [ %93, %12 ]
  %18 = icmp ne i32 %8, 0
  tail call void @llvm.assume(i1 %18)
  br label %19

19:
  %20 = phi i32 [ %30, %19 ], [ %15, %14 ]
  %21 = phi i32 [ %29, %19 ], [ %16, %14 ]
  %22 = phi i32 [ %28, %19 ], [ %17, %14 ]
  %23 = phi i32 [ %31, %19 ], [ 0, %14 ]
  %24 = getelementptr inbounds nuw i16, ptr %1, i32 %20
  %25 = load i16, ptr %24, align 2, !tbaa !6
  %26 = sext i16 %25 to i32
  %27 = icmp slt i32 %22, %26
  %28 = tail call i32 @llvm.smax.i32(i32 %22, i32 %26)
  %29 = select i1 %27, i32 %20, i32 %21
  %30 = add nuw nsw i32 %20, 1
  %31 = add i32 %23, 1
  %32 = icmp eq i32 %31, %8
  br i1 %32, label %33, label %19, !llvm.loop !8

33:
  %34 = phi i32 [ 0, %5 ], [ %94, %12 ], [ %29, %19 ]
  store i32 %34, ptr %0, align 4, !tbaa !2
  ret void

35:
  %36 = phi i32 [ 0, %10 ], [ %95, %35 ]
  %37 = phi i32 [ 0, %10 ], [ %94, %35 ]
  %38 = phi i32 [ -32768, %10 ], [ %93, %35 ]
  %39 = phi i32 [ 0, %10 ], [ %96, %35 ]
  %40 = getelementptr inbounds nuw i16, ptr %1, i32 %36
  %41 = load i16, ptr %40, align 2, !tbaa !6
  %42 = sext i16 %41 to i32
  %43 = icmp slt i32 %38, %42
  %44 = tail call i32 @llvm.smax.i32(i32 %38, i32 %42)
  %45 = select i1 %43, i32 %36, i32 %37
  %46 = or disjoint i32 %36, 1
  %47 = getelementptr inbounds nuw i16, ptr %1, i32 %46
  %48 = load i16, ptr %47, align 2, !tbaa !6
  %49 = sext i16 %48 to i32
  %50 = icmp slt i32 %44, %49
  %51 = tail call i32 @llvm.smax.i32(i32 %44, i32 %49)
  %52 = select i1 %50, i32 %46, i32 %45
  %53 = or disjoint i32 %36, 2
  %54 = getelementptr inbounds nuw i16, ptr %1, i32 %53
  %55 = load i16, ptr %54, align 2, !tbaa !6
  %56 = sext i16 %55 to i32
  %57 = icmp slt i32 %51, %56
  %58 = tail call i32 @llvm.smax.i32(i32 %51, i32 %56)
  %59 = select i1 %57, i32 %53, i32 %52
  %60 = or disjoint i32 %36, 3
  %61 = getelementptr inbounds nuw i16, ptr %1, i32 %60
  %62 = load i16, ptr %61, align 2, !tbaa !6
  %63 = sext i16 %62 to i32
  %64 = icmp slt i32 %58, %63
  %65 = tail call i32 @llvm.smax.i32(i32 %58, i32 %63)
  %66 = select i1 %64, i32 %60, i32 %59
  %67 = or disjoint i32 %36, 4
  %68 = getelementptr inbounds nuw i16, ptr %1, i32 %67
  %69 = load i16, ptr %68, align 2, !tbaa !6
  %70 = sext i16 %69 to i32
  %71 = icmp slt i32 %65, %70
  %72 = tail call i32 @llvm.smax.i32(i32 %65, i32 %70)
  %73 = select i1 %71, i32 %67, i32 %66
  %74 = or disjoint i32 %36, 5
  %75 = getelementptr inbounds nuw i16, ptr %1, i32 %74
  %76 = load i16, ptr %75, align 2, !tbaa !6
  %77 = sext i16 %76 to i32
  %78 = icmp slt i32 %72, %77
  %79 = tail call i32 @llvm.smax.i32(i32 %72, i32 %77)
  %80 = select i1 %78, i32 %74, i32 %73
  %81 = or disjoint i32 %36, 6
  %82 = getelementptr inbounds nuw i16, ptr %1, i32 %81
  %83 = load i16, ptr %82, align 2, !tbaa !6
  %84 = sext i16 %83 to i32
  %85 = icmp slt i32 %79, %84
  %86 = tail call i32 @llvm.smax.i32(i32 %79, i32 %84)
  %87 = select i1 %85, i32 %81, i32 %80
  %88 = or disjoint i32 %36, 7
  %89 = getelementptr inbounds nuw i16, ptr %1, i32 %88
  %90 = load i16, ptr %89, align 2, !tbaa !6
  %91 = sext i16 %90 to i32
  %92 = icmp slt i32 %86, %91
  %93 = tail call i32 @llvm.smax.i32(i32 %86, i32 %91)
  %94 = select i1 %92, i32 %88, i32 %87
  %95 = add nuw nsw i32 %36, 8
  %96 = add i32 %39, 8
  %97 = icmp eq i32 %96, %11
  br i1 %97, label %12, label %35, !llvm.loop !10
}

declare i32 @llvm.smax.i32(i32, i32) #1

declare void @llvm.assume(i1 noundef) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!7, !7, i64 0}
!7 = !{!"short", !4, i64 0}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.unroll.disable"}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.mustprogress"}
